package io.trinoretention.core.store.plan;

import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.LedgerPartition;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.plan.PartitionChange.Action;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

import static java.util.Objects.requireNonNull;

/**
 * Decides what a refresh does with each partition. It never infers why rows have disappeared: only {@code source_ttl} and a reload say that.
 */
public final class RefreshPlan
{
    private static final StoredFormat FORMAT = new StoredFormat("refresh plan", "RPLN", 1);

    private final RefreshScope scope;
    private final PartitionCounts counts;
    private final boolean isRebuild;
    private final List<PartitionChange> changes;

    /**
     * @param counts the source's rows in at least the partitions that {@code scope} asks for. Empty for a first load or an erasure.
     */
    public RefreshPlan(RefreshScope scope, PartitionCounts counts)
    {
        this.scope = requireNonNull(scope, "scope is null");
        this.counts = requireNonNull(counts, "counts is null");
        this.isRebuild = scope.isRebuild();

        SortedSet<Long> partitionIds = new TreeSet<>(scope.ledger().partitions().keySet());
        partitionIds.addAll(counts.getPartitionIds());
        this.changes = partitionIds.stream().map(this::planPartition).toList();
    }

    public static RefreshPlan deserialize(byte[] bytes)
    {
        ByteReader reader = FORMAT.open(bytes).reader();
        Ledger ledger = Ledger.deserialize(reader.readBytes());
        RefreshRequest request = RefreshRequest.deserialize(reader.readBytes());
        Instant now = Ledger.readInstant(reader);
        PartitionCounts counts = new PartitionCounts();
        counts.mergeFrom(reader);
        return new RefreshPlan(new RefreshScope(ledger, request, now), counts);
    }

    public byte[] serialize()
    {
        ByteWriter writer = FORMAT.createWriter()
                .writeBytes(scope.ledger().serialize())
                .writeBytes(scope.request().serialize())
                .writeSigned(scope.now().toEpochMilli());
        return ChecksummedBytes.appendChecksum(counts.writeTo(writer));
    }

    /**
     * Returns true if late rows can hide purged ones in this partition, so that each user's rows must be compared before it is replaced.
     */
    public boolean mayHidePurge(PartitionChange change)
    {
        long partitionId = change.partitionId();
        return change.action() == Action.REPLACE && scope.hasReachedTtl(partitionId) && !scope.request().isReloaded(partitionId);
    }

    public RefreshScope getScope()
    {
        return scope;
    }

    public PartitionCounts getCounts()
    {
        return counts;
    }

    /**
     * Returns a change for each partition of the store or the source, in order of id.
     */
    public List<PartitionChange> getChanges()
    {
        return changes;
    }

    /**
     * Whether the scan of the source must return a partition's rows.
     */
    public boolean isScanned(PartitionChange change)
    {
        return change.isRead() && !(PartitionIds.isUndated(change.partitionId()) && scope.request().undatedRowsHaveNoTime());
    }

    private PartitionChange planPartition(long partitionId)
    {
        Optional<LedgerPartition> stored = Optional.ofNullable(scope.ledger().partitions().get(partitionId));
        long sourceRowCount = counts.getRowCount(partitionId);
        if (scope.request().kind() == RefreshKind.ERASE) {
            return new PartitionChange(partitionId, stored, sourceRowCount, Action.KEEP, stored.map(LedgerPartition::isArchived).orElse(false));
        }
        stored = stored.map(partition -> reviveIfNotPast(partitionId, partition));
        if (scope.request().isReloaded(partitionId)) {
            return new PartitionChange(partitionId, stored, sourceRowCount, Action.REPLACE, scope.isExpiring(partitionId));
        }
        if (stored.isEmpty()) {
            // earlier refreshes have passed such a partition, and only a rebuild counts it for certain
            boolean isBackfill = scope.isExpiring(partitionId) && PartitionIds.getDay(partitionId) <= scope.ledger().expiryDay();
            Action action = isBackfill && !isRebuild ? Action.KEEP : Action.REPLACE;
            return new PartitionChange(partitionId, stored, sourceRowCount, action, scope.isExpiring(partitionId));
        }
        return planStoredPartition(partitionId, stored.get(), sourceRowCount);
    }

    private PartitionChange planStoredPartition(long partitionId, LedgerPartition partition, long sourceRowCount)
    {
        Optional<LedgerPartition> stored = Optional.of(partition);
        if (partition.isArchived()) {
            return new PartitionChange(partitionId, stored, sourceRowCount, Action.KEEP, true);
        }
        if (scope.isExpiring(partitionId)) {
            return new PartitionChange(partitionId, stored, sourceRowCount, chooseArchivingAction(partitionId, partition, sourceRowCount), true);
        }
        if (!partition.isRowCountKnown() && sourceRowCount == 0 && PartitionIds.getDay(partitionId) < scope.getToday()) {
            return new PartitionChange(partitionId, stored, sourceRowCount, Action.KEEP, true);
        }
        boolean isUnchanged = sourceRowCount == partition.rowCount() && counts.getFileChecksum(partitionId) == partition.fileChecksum();
        return new PartitionChange(partitionId, stored, sourceRowCount, isUnchanged && !isRebuild ? Action.KEEP : Action.REPLACE, false);
    }

    private Action chooseArchivingAction(long partitionId, LedgerPartition partition, long sourceRowCount)
    {
        if (sourceRowCount <= Math.max(0, partition.rowCount())) {
            return Action.KEEP;
        }
        if (!partition.isRowCountKnown()) {
            return Action.SUPPLEMENT;
        }
        // the way on if LostRowsCheck has found that late rows hide purged ones
        return scope.hasReachedTtl(partitionId) && scope.request().isForced() ? Action.KEEP : Action.REPLACE;
    }

    // Release 0.2.0 took deleted rows of any day for expired, but those of today or later cannot have been
    private LedgerPartition reviveIfNotPast(long partitionId, LedgerPartition partition)
    {
        if (!partition.isArchived() || PartitionIds.getDay(partitionId) < scope.getToday()) {
            return partition;
        }
        return new LedgerPartition(partition.sourceRowCount(), 0, partition.sourceRowCount(), 0, false, partition.migratedDays());
    }
}
