package io.trinoretention.core.store.plan;

import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.ledger.LedgerPartition;

import java.util.List;
import java.util.Set;

/**
 * Derives the view {@code pending} from a plan whose counts cover the whole source.
 */
public final class PendingChanges
{
    public record Row(PartitionChange change, String action) {}

    private PendingChanges() {}

    public static List<Row> find(RefreshPlan plan)
    {
        Set<PartitionChange> refused = Set.copyOf(new LostRowsCheck(plan).findRefusedChanges());
        return plan.getChanges().stream()
                .filter(change -> differs(change, plan.getCounts()))
                .map(change -> new Row(change, refused.contains(change) ? "refuse" : describeAction(change)))
                .toList();
    }

    // An archived partition is expected to lose rows, so only a gain is a difference
    private static boolean differs(PartitionChange change, PartitionCounts counts)
    {
        if (change.wasArchived()) {
            return change.hasUnloadedRows();
        }
        long storedChecksum = change.stored().map(LedgerPartition::fileChecksum).orElse(0L);
        boolean hasOtherFiles = storedChecksum != 0 && storedChecksum != counts.getFileChecksum(change.partitionId());
        return change.getStoredRowCount() != change.sourceRowCount() || hasOtherFiles;
    }

    private static String describeAction(PartitionChange change)
    {
        if (change.wasArchived()) {
            return "keep archived";
        }
        if (change.action() == PartitionChange.Action.KEEP) {
            return change.stored().isPresent() ? "archive" : "load at rebuild";
        }
        if (change.sourceRowCount() == 0) {
            return "remove";
        }
        String action = change.stored().isPresent() ? "replace" : "load";
        return change.isArchived() ? action + " and archive" : action;
    }
}
