package io.trinoretention.core.analysis.members;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.analysis.retention.CohortMemberCursor;
import io.trinoretention.core.analysis.retention.OffsetCalculator;
import io.trinoretention.core.analysis.retention.RetainedCellConsumer;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.ObservationBounds;

/**
 * Writes one row per anchor during the scan, and retains no state across users.
 */
final class MembersAccumulator
        implements AnalysisAccumulator, RetainedCellConsumer
{
    private final boolean hasAmounts;
    private final OffsetCalculator offsetCalculator;
    private final CohortMemberCursor member;
    private final LongArrayList days = new LongArrayList();
    private final LongArrayList offsets = new LongArrayList();
    private int startedCellCount;

    MembersAccumulator(RetentionSpec spec, ObservationBounds bounds)
    {
        this.hasAmounts = spec.hasAmounts();
        this.offsetCalculator = new OffsetCalculator(spec, bounds);
        this.member = new CohortMemberCursor(spec, offsetCalculator, true);
    }

    @Override
    public boolean addUser(UserEvents user, WorkBudget budget, RowWriter rows)
    {
        while (member.next(user)) {
            long cohort = offsetCalculator.getCohort(member.getAnchorSecond());
            startedCellCount = offsetCalculator.getStartedCellCount(cohort);
            offsets.elementsCount = 0;
            member.markRetainedCells(this, budget);
            days.elementsCount = 0;
            member.addReturnDaysTo(days);
            budget.consume(days.size());
            rows.writeKey(user.getKeyHigh(), user.getKeyLow());
            offsetCalculator.writeCohort(cohort, rows);
            member.writeGroupColumns(rows);
            rows.writeLong(BucketUnit.DAY.toBucket(member.getAnchorSecond()))
                    .writeLongs(days)
                    .writeLongs(offsets);
            if (hasAmounts) {
                rows.writeAmount(member.sumAmounts(budget).checkPrecision());
            }
            rows.endRow();
            if (rows.isFull() || budget.isExhausted()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void retainRange(int first, int last)
    {
        for (int cell = first; cell <= last && cell < startedCellCount; cell++) {
            offsets.add(offsetCalculator.getFirstOffset(cell));
        }
    }

    @Override
    public void retainFrom(int first)
    {
        retainRange(first, startedCellCount);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return member.getRetainedSizeInBytes() + (long) (days.buffer.length + offsets.buffer.length) * Long.BYTES;
    }
}
