package io.trinoretention.core.store.ledger;

import java.util.Set;

/**
 * What a store holds of one partition.
 *
 * @param rowCount the rows that the store holds, skipped ones too, or {@link #UNKNOWN} for imported history
 * @param sourceRowCount the rows that the source is expected to have
 * @param fileChecksum identifies the files that the rows were read from
 * @param migratedDays if an earlier release read the partition, the days of its events
 */
public record LedgerPartition(long rowCount, long skippedRowCount, long sourceRowCount, long fileChecksum, boolean isArchived, Set<Long> migratedDays)
{
    public static final long UNKNOWN = -1;

    public LedgerPartition
    {
        migratedDays = Set.copyOf(migratedDays);
    }

    public boolean isRowCountKnown()
    {
        return rowCount != UNKNOWN;
    }

    public LedgerPartition archive()
    {
        return new LedgerPartition(rowCount, skippedRowCount, sourceRowCount, fileChecksum, true, migratedDays);
    }

    /**
     * The rows of erased users are expected to leave a live partition of the source too. An archived one may keep them.
     */
    public LedgerPartition eraseRows(long erasedRowCount)
    {
        if (!isRowCountKnown()) {
            return this;
        }
        long expectedRowCount = isArchived ? sourceRowCount : sourceRowCount - erasedRowCount;
        return new LedgerPartition(rowCount - erasedRowCount, skippedRowCount, expectedRowCount, fileChecksum, isArchived, migratedDays);
    }
}
