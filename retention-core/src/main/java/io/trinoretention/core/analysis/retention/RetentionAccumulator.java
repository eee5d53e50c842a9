package io.trinoretention.core.analysis.retention;

import com.google.common.collect.AbstractIterator;
import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.ObservationBounds;

import java.util.Iterator;

import static java.util.Objects.requireNonNull;

/**
 * Adds each user's anchors, returns and amounts to a {@link CohortTable}.
 */
final class RetentionAccumulator
        implements AnalysisAccumulator.Mergeable
{
    private static final long WORK_UNITS_PER_MEMBER = 8;
    private static final long WORK_UNITS_PER_NEW_COHORT = 100;

    private final RetentionSpec spec;
    private final boolean hasAmounts;
    private final OffsetCalculator offsetCalculator;
    private final CohortMemberCursor member;
    private final MemberGroups groups;
    private final CohortTable table;

    RetentionAccumulator(RetentionSpec spec, ObservationBounds bounds, MemberGroups groups, ExecutionLimits limits)
    {
        this.spec = requireNonNull(spec, "spec is null");
        this.hasAmounts = spec.hasAmounts();
        this.offsetCalculator = new OffsetCalculator(spec, bounds);
        this.member = new CohortMemberCursor(spec, offsetCalculator, false);
        this.groups = requireNonNull(groups, "groups is null");
        this.table = new CohortTable(offsetCalculator, hasAmounts, limits.maxCells());
    }

    @Override
    public boolean addUser(UserEvents user, WorkBudget budget)
    {
        while (member.next(user)) {
            long cohort = offsetCalculator.getCohort(member.getAnchorSecond());
            CohortCounters counters = table.getOrCreateCounters(cohort, groups.getGroupId(member));
            budget.consume(counters.getMemberCount() == 0 ? getAllocationWork(counters) : WORK_UNITS_PER_MEMBER);
            counters.addMembers(1);
            member.markRetainedCells(counters, budget);
            if (hasAmounts) {
                member.addAmountsTo(counters, budget);
            }
            if (budget.isExhausted()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public ResumableWork<RowWriter> finish()
    {
        return new CohortTableOutput(spec, offsetCalculator, groups, table);
    }

    @Override
    public Iterator<PartialResult> getPartialResults()
    {
        long[] keys = table.getSortedKeys();
        return new AbstractIterator<>()
        {
            private int keyIndex;

            @Override
            protected PartialResult computeNext()
            {
                if (keyIndex == keys.length) {
                    return endOfData();
                }
                int groupId = CohortTable.getGroupId(keys[keyIndex]);
                ByteWriter out = new ByteWriter();
                groups.serializeGroup(groupId, out);
                while (keyIndex < keys.length && CohortTable.getGroupId(keys[keyIndex]) == groupId && out.size() < PartialResult.TARGET_BYTES) {
                    out.writeSigned(CohortTable.getCohort(keys[keyIndex]));
                    table.getOrCreateCounters(keys[keyIndex]).writeTo(out);
                    keyIndex++;
                }
                return new PartialResult(PartialResult.Kind.COUNTERS, groups.getSegment(groupId), out);
            }
        };
    }

    @Override
    public void mergePartialResult(int segment, ByteReader content)
    {
        MutableDecimal128 scratch = new MutableDecimal128();
        int groupId = groups.deserializeGroup(segment, content);
        while (content.hasRemaining()) {
            long cohort = content.readSigned();
            if (!offsetCalculator.hasStarted(cohort)) {
                throw PartialResult.incompatibleException("cohort %s is outside the observed range".formatted(cohort));
            }
            table.getOrCreateCounters(cohort, groupId).merge(content, scratch);
        }
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return member.getRetainedSizeInBytes() + groups.getRetainedSizeInBytes() + table.getRetainedSizeInBytes();
    }

    private long getAllocationWork(CohortCounters counters)
    {
        return WORK_UNITS_PER_NEW_COHORT + (long) counters.getCellCount() * CohortCounters.getCellSizeInBytes(hasAmounts);
    }
}
