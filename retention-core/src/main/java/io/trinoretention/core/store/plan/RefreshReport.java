package io.trinoretention.core.store.plan;

import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.ledger.RefreshRecord;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

import static io.trinoretention.core.SqlText.formatNumber;

/**
 * Describes a finished run for its operator.
 */
public final class RefreshReport
{
    private RefreshReport() {}

    public static List<String> describe(RefreshPlan plan, RefreshRecord refresh)
    {
        List<String> lines = new ArrayList<>();
        lines.add("%s: partitions read %s, rows added %s, rows removed %s, partitions archived %s, users erased %s".formatted(
                refresh.kind().getSqlName(),
                formatNumber(refresh.partitionsRead()),
                formatNumber(refresh.rowsAdded()),
                formatNumber(refresh.rowsRemoved()),
                formatNumber(refresh.partitionsArchived()),
                formatNumber(refresh.usersErased())));

        RefreshScope scope = plan.getScope();
        RefreshMessages messages = new RefreshMessages(scope.request());
        List<PartitionChange> grown = plan.getChanges().stream()
                .filter(change -> scope.isRebuild() ? change.hasUnloadedRows() : change.isArchivedWithoutLateRows())
                .toList();
        if (!grown.isEmpty()) {
            lines.add("Archived partitions have more rows in the source than in the store: %s. If none of their rows has expired, run %s"
                    .formatted(messages.formatPartitions(grown), messages.formatReloadCommand(grown, false)));
        }
        List<PartitionChange> suspects = findArchivedAfterLive(plan);
        if (scope.isRebuild() && scope.ledger().needsMigration() && !suspects.isEmpty()) {
            lines.add("Archived partitions are newer than a live one, so their rows may have been corrected and not expired: %s. If so, run %s --force"
                    .formatted(messages.formatPartitions(suspects), messages.formatReloadCommand(suspects, false)));
        }
        return lines;
    }

    private static List<PartitionChange> findArchivedAfterLive(RefreshPlan plan)
    {
        Set<Boolean> tablesWithLivePartition = new HashSet<>();
        List<PartitionChange> suspects = new ArrayList<>();
        for (PartitionChange change : plan.getChanges()) {
            if (PartitionIds.isUndated(change.partitionId())) {
                // rows without a day have no age at which they could expire
                if (change.isArchived()) {
                    suspects.add(change);
                }
                continue;
            }
            boolean tableFlag = PartitionIds.getTableFlag(change.partitionId());
            if (!change.wasArchived() && change.sourceRowCount() > 0) {
                tablesWithLivePartition.add(tableFlag);
            }
            else if (change.isArchived() && change.keepsHistory() && tablesWithLivePartition.contains(tableFlag)) {
                suspects.add(change);
            }
        }
        return suspects;
    }
}
