package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;

import static java.util.Objects.requireNonNull;

/**
 * Writes the rows of {@code retention}, by segment, cohort and cell.
 */
final class CohortTableOutput
        implements ResumableWork<RowWriter>
{
    private final boolean hasBrackets;
    private final boolean hasAmounts;
    private final OffsetCalculator offsetCalculator;
    private final MemberGroups groups;
    private final CohortTable table;
    private final long[] keys;

    private final MutableDecimal128 amount = new MutableDecimal128();
    private final MutableDecimal128 keptAmount = new MutableDecimal128();
    private final MutableDecimal128 cumulativeAmount = new MutableDecimal128();
    private final MutableDecimal128 initialAmount = new MutableDecimal128();

    // The position of the next row
    private int keyIndex;
    private int cell;
    private int retainedCount;

    CohortTableOutput(RetentionSpec spec, OffsetCalculator offsetCalculator, MemberGroups groups, CohortTable table)
    {
        this.hasBrackets = !spec.brackets().isEmpty();
        this.hasAmounts = spec.hasAmounts();
        this.offsetCalculator = requireNonNull(offsetCalculator, "offsetCalculator is null");
        this.groups = requireNonNull(groups, "groups is null");
        this.table = requireNonNull(table, "table is null");
        this.keys = table.getSortedKeys();
    }

    @Override
    public boolean advance(WorkBudget budget, RowWriter rows)
    {
        while (keyIndex < keys.length) {
            if (!writeCohort(keys[keyIndex], rows)) {
                return false;
            }
            keyIndex++;
            cell = 0;
            retainedCount = 0;
        }
        return true;
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        // the table's size per entry includes the sorted key
        return 0;
    }

    private boolean writeCohort(long key, RowWriter rows)
    {
        CohortCounters counters = table.getOrCreateCounters(key);
        long cohort = CohortTable.getCohort(key);
        int completeCellCount = offsetCalculator.getCompleteCellCount(cohort);
        for (; cell < counters.getCellCount(); cell++) {
            if (rows.isFull()) {
                return false;
            }
            retainedCount += counters.getDelta(cell);
            offsetCalculator.writeCohort(cohort, rows);
            groups.writeColumns(CohortTable.getGroupId(key), rows);
            rows.writeLong(offsetCalculator.getFirstOffset(cell));
            if (hasBrackets) {
                rows.writeLong(offsetCalculator.getLastOffset(cell));
            }
            rows.writeLong(counters.getMemberCount())
                    .writeLong(retainedCount)
                    .writeDouble((double) retainedCount / counters.getMemberCount())
                    .writeBoolean(cell < completeCellCount);
            if (hasAmounts) {
                writeAmounts(counters, rows);
            }
            rows.endRow();
        }
        return true;
    }

    private void writeAmounts(CohortCounters counters, RowWriter rows)
    {
        counters.readAmounts(cell, amount, keptAmount);
        if (cell == 0) {
            initialAmount.set(amount);
            cumulativeAmount.clear();
        }
        cumulativeAmount.add(amount);
        rows.writeAmount(amount.checkPrecision())
                .writeAmount(cumulativeAmount.checkPrecision())
                .writeAmount(initialAmount)
                .writeAmount(keptAmount.checkPrecision())
                .writeDouble(cumulativeAmount.toDouble() / counters.getMemberCount());
        if (initialAmount.isPositive()) {
            rows.writeDouble(amount.toDouble() / initialAmount.toDouble());
            rows.writeDouble(keptAmount.toDouble() / initialAmount.toDouble());
        }
        else {
            rows.writeNull();
            rows.writeNull();
        }
    }
}
