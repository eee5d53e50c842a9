package io.trinoretention.core.analysis.predictors;

import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

import static java.util.Objects.requireNonNull;

/**
 * Adds each user's outcome, and their row count of each name in the observation, to a {@link PredictorTable}.
 */
final class PredictorsAccumulator
        implements AnalysisAccumulator.Mergeable
{
    private static final long WORK_UNITS_PER_NAME = 16;
    private static final int NAME_BYTES = 64;

    /**
     * The current user's rows of one name, which several inputs can hold.
     */
    private static final class NameCount
    {
        private final String eventName;
        private long rowCount;

        private NameCount(String eventName)
        {
            this.eventName = eventName;
        }
    }

    private final PredictorsSpec spec;
    private final long sinceDay;
    private final PredictorTable table;

    private final TimeBucketSet returnDays = new TimeBucketSet();
    private final AmountList scratch = new AmountList();
    private final Map<String, NameCount> countsByName = new HashMap<>();
    private final NameCount anyCount = new NameCount(EventRoles.ANY_EVENT);
    // The entries of countsByName that are positive for the current user, and anyCount if it is
    private final List<NameCount> userCounts = new ArrayList<>();
    private final ObjLongConsumer<String> countConsumer = this::addCount;

    PredictorsAccumulator(PredictorsSpec spec, PredictorTable table)
    {
        this.spec = requireNonNull(spec, "spec is null");
        this.sinceDay = spec.since().map(LocalDate::toEpochDay).orElse(Long.MIN_VALUE);
        this.table = requireNonNull(table, "table is null");
    }

    @Override
    public boolean addUser(UserEvents user, WorkBudget budget)
    {
        if (!user.hasStart()) {
            return true;
        }
        long startDay = BucketUnit.DAY.toBucket(user.getFirstStartSecond());
        long lastOutcomeDay = startDay + spec.outcomeEndDay();
        if (startDay < sinceDay || !table.mayCount(lastOutcomeDay)) {
            return true;
        }
        returnDays.clear();
        user.addReturnsTo(returnDays, BucketUnit.DAY, BucketUnit.DAY.getLastSecond(lastOutcomeDay));
        int returnDayCount = returnDays.sortUpTo(lastOutcomeDay);
        boolean retained = returnDayCount > 0 && returnDays.get(returnDayCount - 1) >= startDay + spec.outcomeStartDay();

        PredictorTable.Group group = table.getOrCreateGroup(user.getSegment(spec.segmentValue()), lastOutcomeDay);
        group.getAllUsers().addUser(1, retained);
        user.forEachCount(startDay, startDay + spec.observationDays() - 1, scratch, countConsumer);
        for (NameCount count : userCounts) {
            group.getOrCreateCounters(count.eventName).addUser(count.rowCount, retained);
            count.rowCount = 0;
        }
        budget.consume(returnDayCount + WORK_UNITS_PER_NAME * userCounts.size());
        userCounts.clear();
        return true;
    }

    @Override
    public ResumableWork<RowWriter> finish()
    {
        Iterator<PredictorRow> resultRows = table.getRows();
        return new ResumableWork<>()
        {
            @Override
            public boolean advance(WorkBudget budget, RowWriter rows)
            {
                while (resultRows.hasNext() && !rows.isFull()) {
                    resultRows.next().writeTo(rows);
                }
                return !resultRows.hasNext();
            }

            @Override
            public long getRetainedSizeInBytes()
            {
                return 0;
            }
        };
    }

    @Override
    public Iterator<PartialResult> getPartialResults()
    {
        return table.getPartialResults();
    }

    @Override
    public void mergePartialResult(int segment, ByteReader content)
    {
        table.mergePartialResult(segment, content);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        long scratchBytes = returnDays.getRetainedSizeInBytes() + scratch.getRetainedSizeInBytes();
        return table.getRetainedSizeInBytes() + scratchBytes + (long) countsByName.size() * NAME_BYTES;
    }

    private void addCount(String eventName, long rowCount)
    {
        if (rowCount == 0) {
            return;
        }
        addCount(anyCount, rowCount);
        if (!eventName.equals(EventRoles.ANY_EVENT)) {
            addCount(countsByName.computeIfAbsent(eventName, NameCount::new), rowCount);
        }
    }

    private void addCount(NameCount count, long rowCount)
    {
        if (count.rowCount == 0) {
            userCounts.add(count);
        }
        count.rowCount += rowCount;
    }
}
