package io.trinoretention.core.store.plan;

import io.trinoretention.core.store.ledger.LedgerPartition;

import java.util.Optional;

/**
 * What a refresh does with one partition.
 *
 * @param stored what the store holds now
 * @param sourceRowCount the rows that the count of the source found
 * @param isArchived whether the partition is archived afterwards
 */
public record PartitionChange(long partitionId, Optional<LedgerPartition> stored, long sourceRowCount, Action action, boolean isArchived)
{
    public enum Action
    {
        /**
         * The store keeps what it has.
         */
        KEEP,
        /**
         * The source's rows, if any, replace the stored ones.
         */
        REPLACE,
        /**
         * The source's rows are added to imported activity, which may have users whose rows have expired.
         */
        SUPPLEMENT,
    }

    public long getStoredRowCount()
    {
        return stored.map(LedgerPartition::rowCount).orElse(0L);
    }

    public boolean wasArchived()
    {
        return stored.map(LedgerPartition::isArchived).orElse(false);
    }

    /**
     * Whether the store holds imported activity, of which it knows no row count.
     */
    boolean isImported()
    {
        return getStoredRowCount() == LedgerPartition.UNKNOWN;
    }

    public boolean isRead()
    {
        return action != Action.KEEP && sourceRowCount > 0;
    }

    /**
     * Whether stored rows stay although the source is not their authority.
     */
    boolean keepsHistory()
    {
        return action != Action.REPLACE && stored.isPresent();
    }

    long getLostRowCount()
    {
        return action == Action.REPLACE ? Math.max(0, getStoredRowCount() - sourceRowCount) : 0;
    }

    boolean losesMostRows()
    {
        return getLostRowCount() * 2 > Math.max(0, getStoredRowCount());
    }

    /**
     * Whether a live partition is archived without the rows that it has gained.
     */
    boolean isArchivedWithoutLateRows()
    {
        return stored.isPresent() && !wasArchived() && isArchived && hasUnloadedRows();
    }

    boolean hasUnloadedRows()
    {
        long expectedRowCount = stored.map(partition -> Math.max(partition.rowCount(), partition.sourceRowCount())).orElse(0L);
        return action == Action.KEEP && sourceRowCount > expectedRowCount && stored.map(LedgerPartition::isRowCountKnown).orElse(true);
    }
}
