package io.trinoretention.core.analysis.growth;

import com.carrotsearch.hppc.IntObjectHashMap;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.time.ObservationBounds;
import io.trinoretention.core.time.PeriodCalendar;

import java.util.stream.IntStream;

import static java.util.Objects.requireNonNull;

/**
 * Writes the rows of {@code growth} or {@code revenue_monthly}, by segment and period.
 */
final class GrowthOutput
        implements ResumableWork<RowWriter>
{
    private enum Phase
    {
        OPENING_SEGMENT,
        WRITING_PERIODS,
    }

    private final IntObjectHashMap<PeriodCounters> countersBySegment;
    private final int[] segments;
    private final GrowthColumns columns;
    private final int windowCount;
    private final RevenueBridge bridge;
    private final PeriodCalendar calendar;
    private final long firstOutputPeriod;
    private final long lastPeriod;
    private final long firstOpenSecond;
    private final ExecutionLimits limits;

    private Phase phase = Phase.OPENING_SEGMENT;
    private int segmentIndex;
    // The state of WRITING_PERIODS
    private PeriodCounters counters = new PeriodCounters(0);
    private long totalUsers;
    private long[] windowUsers = {};
    private long period;

    GrowthOutput(
            IntObjectHashMap<PeriodCounters> countersBySegment,
            GrowthColumns columns,
            int windowCount,
            RevenueBridge bridge,
            PeriodCalendar calendar,
            long firstOutputPeriod,
            ObservationBounds bounds,
            ExecutionLimits limits)
    {
        this.countersBySegment = requireNonNull(countersBySegment, "countersBySegment is null");
        this.segments = IntStream.of(countersBySegment.keys().toArray()).sorted().toArray();
        this.columns = requireNonNull(columns, "columns is null");
        this.windowCount = windowCount;
        this.bridge = requireNonNull(bridge, "bridge is null");
        this.calendar = requireNonNull(calendar, "calendar is null");
        this.firstOutputPeriod = firstOutputPeriod;
        this.lastPeriod = calendar.getPeriodOfSecond(bounds.lastSecond());
        this.firstOpenSecond = bounds.firstOpenSecond();
        this.limits = requireNonNull(limits, "limits is null");
    }

    @Override
    public boolean advance(WorkBudget budget, RowWriter rows)
    {
        while (segmentIndex < segments.length) {
            if (phase == Phase.OPENING_SEGMENT) {
                openSegment();
            }
            if (!writePeriods(rows)) {
                return false;
            }
            segmentIndex++;
            phase = Phase.OPENING_SEGMENT;
        }
        return true;
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return counters.getRetainedSizeInBytes();
    }

    private void openSegment()
    {
        counters = countersBySegment.get(segments[segmentIndex]).toDense(limits);
        totalUsers = 0;
        windowUsers = new long[windowCount];
        period = counters.getFirstPeriod();
        phase = Phase.WRITING_PERIODS;
    }

    private boolean writePeriods(RowWriter rows)
    {
        for (; period <= lastPeriod; period++) {
            if (rows.isFull()) {
                return false;
            }
            totalUsers += counters.get(period, PeriodCounters.FIRST_ACTIVE);
            for (int window = 0; window < windowCount; window++) {
                windowUsers[window] += counters.getActiveUsers(period) - counters.get(period, PeriodCounters.FIRST_WINDOW + window);
            }
            if (period >= firstOutputPeriod) {
                writeRow(rows);
            }
        }
        return true;
    }

    private void writeRow(RowWriter rows)
    {
        boolean isComplete = calendar.getLastSecond(period) < firstOpenSecond;
        rows.writeLong(calendar.getFirstDay(period)).writeSegment(segments[segmentIndex]);
        if (columns == GrowthColumns.BRIDGE_AND_YEAR) {
            bridge.writeBridgeColumns(counters, period, rows);
            rows.writeBoolean(isComplete);
            bridge.writeYearColumns(counters, period, rows);
        }
        else {
            writeUserCounts(rows);
            rows.writeBoolean(isComplete);
            if (columns == GrowthColumns.USERS_AND_BRIDGE) {
                bridge.writeBridgeColumns(counters, period, rows);
            }
            for (int window = 0; window < windowCount; window++) {
                rows.writeLong(windowUsers[window]);
            }
        }
        rows.endRow();
    }

    private void writeUserCounts(RowWriter rows)
    {
        long retainedUsers = counters.get(period, PeriodCounters.RETAINED);
        long churnedUsers = counters.getActiveUsers(period - 1) - retainedUsers;
        rows.writeLong(counters.getActiveUsers(period))
                .writeLong(counters.get(period, PeriodCounters.NEW))
                .writeLong(retainedUsers)
                .writeLong(counters.get(period, PeriodCounters.RESURRECTED))
                .writeLong(churnedUsers)
                .writeLong(totalUsers);
    }
}
