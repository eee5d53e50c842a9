package io.trinoretention.core.store.plan;

import io.trinoretention.core.store.SourceTtl;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.ledger.RefreshRecord;

import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static java.util.stream.Collectors.toMap;

/**
 * Refuses a refresh in which rows leave the store for a reason that the declaration and the request do not state.
 */
public final class LostRowsCheck
{
    private static final int MAX_RECENT_AGE_DAYS = 7;
    private static final int MAX_TOLERATED_LOST_ROWS = 100;
    private static final int OLDER_WINDOW_DAYS = 31;
    private static final int STRAY_ROWS_DIVISOR = 10;

    private final RefreshPlan plan;
    private final RefreshScope scope;
    private final RefreshRequest request;
    private final RefreshMessages messages;
    private final Map<Long, Long> liveRowCounts;

    public LostRowsCheck(RefreshPlan plan)
    {
        this.plan = plan;
        this.scope = plan.getScope();
        this.request = scope.request();
        this.messages = new RefreshMessages(request);
        this.liveRowCounts = countLiveRows(plan);
    }

    public void check()
    {
        List<PartitionChange> losses = findRefusedLosses();
        if (!losses.isEmpty()) {
            throw invalidDeclaration(describeRefusal(losses));
        }
        List<PartitionChange> imported = findImportsWithoutTtl();
        if (!imported.isEmpty()) {
            throw invalidDeclaration(("The source's rows would replace imported history, but source_ttl is not set, so some may have expired: %s. " +
                    "Nothing was changed. Declare source_ttl: the age at which the source drops rows, such as '90d', or 'none' if it never does")
                    .formatted(messages.formatPartitions(imported)));
        }
        List<PartitionChange> unconfirmed = plan.getChanges().stream().filter(this::needsConfirmation).toList();
        if (!unconfirmed.isEmpty() && !request.isForced()) {
            throw invalidDeclaration("The reload would remove rows from the store for good: %s. Nothing was changed. If that is intended, add --force"
                    .formatted(messages.formatPartitions(unconfirmed)));
        }
    }

    /**
     * Runs after the scan.
     *
     * @param missingCounts the stored rows that the source lacks, in the partitions of {@link RefreshPlan#mayHidePurge}
     */
    public void checkMissingRows(PartitionCounts missingCounts)
    {
        List<PartitionChange> purged = plan.getChanges().stream().filter(change -> missingCounts.getRowCount(change.partitionId()) > 0).toList();
        if (!purged.isEmpty()) {
            throw invalidDeclaration(("Live partitions that have reached source_ttl have gained rows, but have lost those of some users: %s. " +
                    "Nothing was changed. If those rows expired, add --force, which archives the partitions without the new rows. If they were wrong, run %s")
                    .formatted(messages.formatPartitions(purged), messages.formatReloadCommand(purged, true)));
        }
    }

    /**
     * Returns the live partitions that fail the refresh.
     */
    public List<PartitionChange> findRefusedChanges()
    {
        return Stream.concat(findRefusedLosses().stream(), findImportsWithoutTtl().stream()).toList();
    }

    // Imported history has no row count that could show a loss
    private List<PartitionChange> findImportsWithoutTtl()
    {
        return plan.getChanges().stream()
                .filter(change -> request.sourceTtl().kind() == SourceTtl.Kind.UNSET && change.isImported())
                .filter(change -> change.action() == PartitionChange.Action.REPLACE && !request.isReloaded(change.partitionId()))
                .toList();
    }

    private List<PartitionChange> findRefusedLosses()
    {
        boolean refusesAnyLoss = request.sourceTtl().kind() == SourceTtl.Kind.UNSET || plan.getCounts().isEmpty();
        return plan.getChanges().stream()
                .filter(change -> change.getLostRowCount() > 0 && !request.isReloaded(change.partitionId()))
                .filter(change -> !isLeftByErasure(change))
                .filter(change -> refusesAnyLoss || resemblesExpiry(change))
                .toList();
    }

    // The store knows no user of a row without a time, so an erasure cannot subtract it. No view counts such a row.
    private boolean isLeftByErasure(PartitionChange change)
    {
        List<RefreshRecord> refreshes = scope.ledger().refreshes();
        boolean followsErasure = !refreshes.isEmpty() && refreshes.get(refreshes.size() - 1).kind() == RefreshKind.ERASE;
        return followsErasure && request.undatedRowsHaveNoTime() && PartitionIds.isUndated(change.partitionId());
    }

    private boolean resemblesExpiry(PartitionChange change)
    {
        if (!change.losesMostRows() || PartitionIds.isUndated(change.partitionId())) {
            return false;
        }
        return isOldestLivePartition(change) || (getAge(change) > MAX_RECENT_AGE_DAYS && change.getLostRowCount() > MAX_TOLERATED_LOST_ROWS);
    }

    private boolean needsConfirmation(PartitionChange change)
    {
        if (!request.isReloaded(change.partitionId())) {
            return false;
        }
        boolean mayHaveExpiredRows = change.wasArchived() || scope.isExpiring(change.partitionId());
        boolean mayLoseRows = change.getLostRowCount() > 0 || change.isImported();
        return change.losesMostRows() || (mayHaveExpiredRows && mayLoseRows);
    }

    /**
     * Whether the live partitions of the month before hold next to nothing. Stray rows with older dates can survive a purge, and must not hide it.
     */
    private boolean isOldestLivePartition(PartitionChange change)
    {
        long day = PartitionIds.getDay(change.partitionId());
        boolean tableFlag = PartitionIds.getTableFlag(change.partitionId());
        long olderRowCount = LongStream.range(day - OLDER_WINDOW_DAYS, day)
                .map(olderDay -> liveRowCounts.getOrDefault(PartitionIds.toId(olderDay, tableFlag), 0L))
                .sum();
        return olderRowCount <= change.getStoredRowCount() / STRAY_ROWS_DIVISOR;
    }

    private static Map<Long, Long> countLiveRows(RefreshPlan plan)
    {
        return plan.getChanges().stream()
                .filter(change -> !change.wasArchived() && !change.isArchived() && !PartitionIds.isUndated(change.partitionId()))
                .collect(toMap(PartitionChange::partitionId, change -> change.isImported() ? change.sourceRowCount() : change.getStoredRowCount()));
    }

    private String describeRefusal(List<PartitionChange> refused)
    {
        String problem = plan.getCounts().isEmpty() ? "The source has no rows, but the store has live partitions" : "Live partitions have lost rows";
        long minAge = refused.stream()
                .mapToLong(change -> PartitionIds.isUndated(change.partitionId()) ? 0 : getAge(change))
                .min()
                .orElseThrow();
        String upperBound = minAge >= SourceTtl.MIN_DAYS ? ", at most '%sd' here".formatted(minAge) : "";
        String neverExpires = request.sourceTtl().kind() == SourceTtl.Kind.UNSET ? " A source that never expires rows can declare source_ttl = 'none'." : "";
        return ("%s: %s. Nothing was changed. If the rows have expired, declare source_ttl, the age at which the source drops them%s, " +
                "and the store keeps them.%s If the rows were wrong, remove them from the store with %s")
                .formatted(problem, messages.formatPartitions(refused), upperBound, neverExpires, messages.formatReloadCommand(refused, true));
    }

    private long getAge(PartitionChange change)
    {
        return scope.getToday() - PartitionIds.getDay(change.partitionId());
    }
}
