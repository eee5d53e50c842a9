package io.trinoretention.core.store.refresh;

import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.LedgerPartition;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.ledger.RefreshRecord;
import io.trinoretention.core.store.plan.LostRowsCheck;
import io.trinoretention.core.store.plan.PartitionChange;
import io.trinoretention.core.store.plan.RefreshMessages;
import io.trinoretention.core.store.plan.RefreshPlan;
import io.trinoretention.core.store.plan.RefreshReport;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.RefreshScope;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

import static io.trinoretention.core.RetentionException.invalidInput;
import static io.trinoretention.core.RetentionException.invalidValue;
import static io.trinoretention.core.SqlText.formatNumber;

/**
 * The second stage of a refresh. It turns the plan and the reports of all shards into the next ledger.
 */
public final class LedgerUpdate
{
    public static final int MAX_SHARDS = 8192;

    // About 40 MB while a shard is refreshed
    private static final long TARGET_SHARD_ENTRIES = 1_000_000;

    private final ShardReport report;
    private final RefreshPlan plan;
    private final RefreshScope scope;
    private final Ledger ledger;
    private final RefreshRequest request;

    public LedgerUpdate(ShardReport report)
    {
        this.report = report;
        this.plan = planFirstLoadFromScan(report);
        this.scope = plan.getScope();
        this.ledger = scope.ledger();
        this.request = scope.request();
    }

    public static int checkShardCount(long shardCount)
    {
        if (shardCount < 1 || shardCount > MAX_SHARDS) {
            throw invalidValue("The shard count of a store must be from 1 to %s, but is %s".formatted(formatNumber(MAX_SHARDS), shardCount));
        }
        return (int) shardCount;
    }

    public int getNextShardCount()
    {
        int factor = 1;
        while (factor < MAX_SHARDS && report.getMaxShardEntryCount() / factor > TARGET_SHARD_ENTRIES) {
            factor *= 2;
        }
        return Math.min(report.getShardCount() * factor, MAX_SHARDS);
    }

    public Ledger createLedger(String userName)
    {
        new LostRowsCheck(plan).checkMissingRows(report.getMissingCounts());
        SortedMap<Long, LedgerPartition> partitions = new TreeMap<>();
        for (PartitionChange change : plan.getChanges()) {
            updatePartition(change)
                    .filter(partition -> partition.rowCount() != 0 || partition.isArchived())
                    .ifPresent(partition -> partitions.put(change.partitionId(), partition));
        }
        RefreshRecord refresh = createRecord(partitions, userName);
        List<RefreshRecord> refreshes = new ArrayList<>(ledger.refreshes());
        refreshes.add(refresh);

        // an erasure reads no source, so the store is no fresher than before
        boolean isErasure = request.kind() == RefreshKind.ERASE;
        return new Ledger(
                Optional.of(request.definition()),
                partitions,
                report.getEventCounts(),
                isErasure ? ledger.expiryDay() : scope.getExpiryDay(),
                ledger.dateFormats() | report.getScannedCounts().getDateFormats(),
                isErasure ? ledger.refreshedAt() : Optional.of(scope.now()),
                scope.isRebuild() ? Optional.of(scope.now()) : ledger.rebuiltAt(),
                refreshes.subList(Math.max(0, refreshes.size() - Ledger.MAX_REFRESHES), refreshes.size()),
                RefreshReport.describe(plan, refresh));
    }

    // A first load scans everything without counting it first
    private static RefreshPlan planFirstLoadFromScan(ShardReport report)
    {
        RefreshPlan plan = RefreshPlan.deserialize(report.getRefreshPlan().orElseThrow(() -> invalidInput("No shard has sent the plan of the refresh")));
        return plan.getScope().request().kind() == RefreshKind.FIRST_LOAD ? new RefreshPlan(plan.getScope(), report.getScannedCounts()) : plan;
    }

    private Optional<LedgerPartition> updatePartition(PartitionChange change)
    {
        if (change.action() != PartitionChange.Action.REPLACE) {
            return change.stored()
                    .map(partition -> partition.eraseRows(report.getErasedCounts().getRowCount(change.partitionId())))
                    .map(partition -> change.isArchived() ? partition.archive() : partition);
        }
        if (!change.isRead()) {
            return Optional.empty();
        }
        PartitionCounts counts = plan.isScanned(change) ? report.getScannedCounts() : plan.getCounts();
        long rowCount = counts.getRowCount(change.partitionId());
        // a source that is being written can grow between its scans, and the next refresh then reads the rest
        long requiredRowCount = change.isArchived() ? change.sourceRowCount() : Math.min(change.sourceRowCount(), change.getStoredRowCount());
        boolean isImported = change.getStoredRowCount() == LedgerPartition.UNKNOWN;
        if (rowCount < (isImported ? change.sourceRowCount() : requiredRowCount)) {
            throw invalidInput("The row count of partition %s decreased during the refresh: counted %s, scanned %s. Nothing was changed, so run it again"
                    .formatted(new RefreshMessages(request).formatName(change), formatNumber(change.sourceRowCount()), formatNumber(rowCount)));
        }
        long skippedRowCount = plan.isScanned(change) ? counts.getSkippedRowCount(change.partitionId()) : rowCount;
        long fileChecksum = counts.getFileChecksum(change.partitionId());
        return Optional.of(new LedgerPartition(rowCount, skippedRowCount, rowCount, fileChecksum, change.isArchived(), Set.of()));
    }

    private RefreshRecord createRecord(Map<Long, LedgerPartition> partitions, String userName)
    {
        long partitionsRead = 0;
        long rowsAdded = 0;
        long rowsRemoved = 0;
        long partitionsArchived = 0;
        for (PartitionChange change : plan.getChanges()) {
            Optional<LedgerPartition> partition = Optional.ofNullable(partitions.get(change.partitionId()));
            long difference = Math.max(0, partition.map(LedgerPartition::rowCount).orElse(0L)) - Math.max(0, change.getStoredRowCount());
            partitionsRead += change.isRead() ? 1 : 0;
            rowsAdded += Math.max(0, difference);
            rowsRemoved += Math.max(0, -difference);
            boolean isNewlyArchived = partition.map(LedgerPartition::isArchived).orElse(false) && (!change.wasArchived() || ledger.needsMigration());
            partitionsArchived += isNewlyArchived && request.kind() != RefreshKind.ERASE ? 1 : 0;
        }
        return new RefreshRecord(scope.now(), userName, getKind(), partitionsRead, rowsAdded, rowsRemoved, partitionsArchived, report.getErasedUserCount());
    }

    private RefreshKind getKind()
    {
        return switch (request.kind()) {
            case FIRST_LOAD, RELOAD, ERASE -> request.kind();
            case REFRESH, REBUILD, MIGRATION -> {
                if (ledger.needsMigration()) {
                    yield RefreshKind.MIGRATION;
                }
                yield scope.isRebuild() ? RefreshKind.REBUILD : RefreshKind.REFRESH;
            }
        };
    }
}
