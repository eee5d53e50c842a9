package io.trinoretention.core.store.plan;

import com.google.common.collect.Sets;
import io.trinoretention.core.schema.SourceColumn;
import io.trinoretention.core.store.ledger.StoreDefinition;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static io.trinoretention.core.SqlText.formatNumber;
import static io.trinoretention.core.SqlText.quoteValue;

/**
 * Refuses a refresh under a declaration that the store's history cannot follow, or can follow only at a loss that is not confirmed.
 */
final class DefinitionCheck
{
    private final RefreshPlan plan;
    private final RefreshRequest request;
    private final StoreDefinition stored;
    private final StoreDefinition declared;

    DefinitionCheck(RefreshPlan plan)
    {
        this.plan = plan;
        this.request = plan.getScope().request();
        this.stored = plan.getScope().getStoredDefinition();
        this.declared = request.definition();
    }

    void check()
    {
        if (!stored.owner().equals(declared.owner()) && !request.isAdopted()) {
            throw invalidDeclaration(("The store belongs to the schema %s. Nothing was changed. Name a new store for %s. " +
                    "Only if that schema was renamed, and its history is to continue here, add --adopt").formatted(stored.owner(), declared.owner()));
        }
        List<PartitionChange> history = plan.getChanges().stream()
                .filter(change -> change.keepsHistory() || (isRepartitioned() && change.stored().isPresent() && change.isArchived()))
                .toList();
        if (!history.isEmpty()) {
            checkHistoryCanFollow("%s archived partitions".formatted(formatNumber(history.size())));
        }
        if (isRepartitioned()) {
            checkTotalRowCount();
        }
    }

    /**
     * Whether the source's partitions are not those of the ledger, so that they cannot be compared one by one.
     */
    boolean isRepartitioned()
    {
        return !stored.partitioning().equals(declared.partitioning());
    }

    private void checkHistoryCanFollow(String history)
    {
        SortedSet<String> changed = new TreeSet<>(Sets.union(stored.columns().keySet(), declared.columns().keySet()));
        changed.removeIf(property -> Objects.equals(stored.columns().get(property), declared.columns().get(property)));
        changed.removeIf(this::isChangeToEventNames);
        if (isRepartitioned()) {
            changed.add("the partitioning");
        }
        if (declared.keepsIds() && !stored.keepsIds()) {
            changed.add("keep_ids");
        }
        if (!changed.isEmpty()) {
            throw invalidDeclaration("The store has %s, which cannot follow a change of %s. Nothing was changed. Undo the change, or name a new store"
                    .formatted(history, String.join(", ", changed)));
        }
        if (!stored.source().equals(declared.source()) && !request.isAdopted()) {
            throw invalidDeclaration(("The store has %s from %s, but the source is now %s. Nothing was changed. Name a new store. " +
                    "Only if the new source continues the events of the same users, add --adopt").formatted(history, stored.source(), declared.source()));
        }
        List<String> losses = findLosses();
        if (!losses.isEmpty() && !request.isForced()) {
            throw invalidDeclaration("The store has %s, which would lose %s for good. Nothing was changed. Undo the change, or add --force if that is intended"
                    .formatted(history, String.join(" and ", losses)));
        }
    }

    // History keeps the roles that it was stored with, unless it has names from which they follow
    private boolean isChangeToEventNames(String property)
    {
        String eventName = SourceColumn.EVENT_NAME.getSqlName();
        if (property.equals(eventName)) {
            return !stored.columns().containsKey(eventName);
        }
        boolean isFlag = property.equals(SourceColumn.IS_START.getSqlName()) || property.equals(SourceColumn.IS_RETURN.getSqlName());
        return isFlag && !declared.columns().containsKey(property) && declared.columns().containsKey(eventName);
    }

    private List<String> findLosses()
    {
        List<String> losses = new ArrayList<>();
        stored.segmentTypes().forEach((name, type) -> {
            String declaredType = declared.segmentTypes().get(name);
            if (declaredType == null) {
                losses.add("the segment %s (history does not follow a new name)".formatted(quoteValue(name)));
            }
            else if (!declaredType.equals(type)) {
                losses.add("whatever a cast from %s to %s changes in the segment %s".formatted(type, declaredType, quoteValue(name)));
            }
        });
        if (stored.keepsIds() && !declared.keepsIds()) {
            losses.add("the ids of their users");
        }
        return losses;
    }

    private void checkTotalRowCount()
    {
        long storedRowCount = plan.getChanges().stream().mapToLong(PartitionChange::getStoredRowCount).sum();
        long sourceRowCount = plan.getChanges().stream().mapToLong(PartitionChange::sourceRowCount).sum();
        if (sourceRowCount < storedRowCount && !request.isForced()) {
            throw invalidDeclaration(("The partitioning has changed, so the store is read anew, but it has %s rows and the source only %s. " +
                    "Nothing was changed. If the others have expired, undo the change and declare source_ttl. If they were wrong, add --force")
                    .formatted(formatNumber(storedRowCount), formatNumber(sourceRowCount)));
        }
    }
}
