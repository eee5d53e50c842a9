package io.trinoretention.core.analysis.growth;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongArrayList;
import com.google.common.collect.FluentIterable;
import com.google.common.primitives.Ints;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.scan.SegmentValuePolicy;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.EventTimes;
import io.trinoretention.core.time.ObservationBounds;
import io.trinoretention.core.time.PeriodCalendar;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static java.util.Objects.requireNonNull;

/**
 * Adds each user's active periods and levels to the counters of the user's segment.
 */
final class GrowthAccumulator
        implements AnalysisAccumulator.Mergeable
{
    private static final long WORK_UNITS_PER_AMOUNT = 8;

    private final GrowthColumns columns;
    private final SegmentValuePolicy segmentValuePolicy;
    private final PeriodCalendar calendar;
    private final ObservationBounds bounds;
    private final ExecutionLimits limits;
    private final int[] windows;
    private final int maxWindowLength;
    private final long lastDay;
    private final long lastPeriod;
    private final long firstOutputPeriod;
    // All periods up to this one share its counters. The periods after it are kept, since the first row is compared with them.
    private final long floorPeriod;
    private final RevenueBridge bridge;
    private final int countersPerPeriod;

    private final IntObjectHashMap<PeriodCounters> countersBySegment = new IntObjectHashMap<>();
    private final TimeBucketSet activeDays = new TimeBucketSet();
    private final LongArrayList activePeriods = new LongArrayList();
    private final LevelList levels = new LevelList();
    private long counterBytes;

    GrowthAccumulator(GrowthSpec spec, GrowthColumns columns, ObservationBounds bounds, ExecutionLimits limits)
    {
        this.columns = requireNonNull(columns, "columns is null");
        this.segmentValuePolicy = spec.segmentValue();
        this.calendar = new PeriodCalendar(spec.granularity(), spec.weekStart().getDayOfWeek());
        this.bounds = requireNonNull(bounds, "bounds is null");
        this.limits = requireNonNull(limits, "limits is null");
        this.windows = spec.windows().stream().mapToInt(Integer::intValue).toArray();
        this.maxWindowLength = Arrays.stream(windows).max().orElse(0);
        this.lastDay = BucketUnit.DAY.toBucket(bounds.lastSecond());
        this.lastPeriod = calendar.getPeriodOfDay(lastDay);
        // no row is read with an earlier time, but a stored value can have any day, and each period costs memory
        long minDay = BucketUnit.DAY.toBucket(EventTimes.MIN_SECOND);
        long firstOutputDay = Math.max(spec.since().map(LocalDate::toEpochDay).orElse(minDay), minDay);
        this.firstOutputPeriod = calendar.getPeriodOfDay(firstOutputDay);
        boolean comparesYears = columns == GrowthColumns.BRIDGE_AND_YEAR;
        this.floorPeriod = firstOutputPeriod - 1 - (comparesYears ? RevenueBridge.PERIODS_PER_YEAR : 1);
        int userCounterCount = PeriodCounters.FIRST_WINDOW + windows.length;
        this.bridge = new RevenueBridge(userCounterCount, comparesYears, floorPeriod);
        this.countersPerPeriod = columns == GrowthColumns.USERS ? userCounterCount : bridge.getEndCounter();
    }

    @Override
    public boolean addUser(UserEvents user, WorkBudget budget)
    {
        findActivePeriods(user);
        if (columns != GrowthColumns.USERS) {
            levels.load(user, calendar, bounds.lastSecond());
            budget.consume(WORK_UNITS_PER_AMOUNT * levels.getAmountCount());
        }
        int periodCount = activePeriods.size();
        if (periodCount == 0 && levels.size() == 0) {
            return true;
        }
        long fromPeriod = Long.MAX_VALUE;
        long toPeriod = floorPeriod;
        if (periodCount > 0) {
            fromPeriod = activePeriods.get(0);
            toPeriod = Math.max(toPeriod, activePeriods.get(periodCount - 1) + maxWindowLength);
        }
        if (levels.size() > 0) {
            fromPeriod = Math.min(fromPeriod, levels.getPeriod(0));
            toPeriod = Math.max(toPeriod, levels.getPeriod(levels.size() - 1) + 1);
        }
        long bytesBefore = counterBytes;
        PeriodCounters counters = getOrCreateCounters(user.getSegment(segmentValuePolicy), Math.max(fromPeriod, floorPeriod), toPeriod);

        counterBytes -= counters.getRetainedSizeInBytes();
        if (periodCount > 0) {
            addActivePeriods(user, counters);
        }
        if (levels.size() > 0) {
            bridge.addLevels(levels, counters);
        }
        counterBytes += counters.getRetainedSizeInBytes();

        budget.consume(periodCount * (2L + windows.length) + Math.abs(counterBytes - bytesBefore));
        return true;
    }

    @Override
    public ResumableWork<RowWriter> finish()
    {
        long rowCount = IntStream.of(countersBySegment.keys().toArray())
                .mapToLong(segment -> countRowsFrom(countersBySegment.get(segment).getFirstPeriod()))
                .sum();
        checkRowCount(rowCount);
        return new GrowthOutput(countersBySegment, columns, windows.length, bridge, calendar, firstOutputPeriod, bounds, limits);
    }

    @Override
    public Iterator<PartialResult> getPartialResults()
    {
        return FluentIterable.from(Ints.asList(countersBySegment.keys().toArray()))
                .transformAndConcat(this::serializeSegment)
                .iterator();
    }

    @Override
    public void mergePartialResult(int segment, ByteReader content)
    {
        long fromPeriod = content.readSigned();
        long toPeriod = content.readSigned();
        long maxPeriod = Math.max(lastPeriod + Math.max(maxWindowLength, 1), floorPeriod);
        if (fromPeriod < floorPeriod || fromPeriod > toPeriod || toPeriod > maxPeriod) {
            throw PartialResult.incompatibleException("periods must be from %s to %s, but are %s to %s"
                    .formatted(floorPeriod, maxPeriod, fromPeriod, toPeriod));
        }
        PeriodCounters counters = getOrCreateCounters(segment, fromPeriod, toPeriod);
        counterBytes -= counters.getRetainedSizeInBytes();
        int maxOffset = Ints.saturatedCast((toPeriod - fromPeriod + 1) * countersPerPeriod - 1);
        while (content.hasRemaining()) {
            int offset = content.readBoundedInt(maxOffset);
            counters.add(fromPeriod + offset / countersPerPeriod, offset % countersPerPeriod, content.readSigned());
        }
        counterBytes += counters.getRetainedSizeInBytes();
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return counterBytes + levels.getRetainedSizeInBytes() + activeDays.getRetainedSizeInBytes() + (long) activePeriods.buffer.length * Long.BYTES;
    }

    private void findActivePeriods(UserEvents user)
    {
        activeDays.clear();
        user.addActiveDaysTo(activeDays);
        int dayCount = activeDays.sortUpTo(lastDay);
        activePeriods.elementsCount = 0;
        activePeriods.ensureCapacity(dayCount);
        long previousPeriod = Long.MIN_VALUE;
        for (int i = 0; i < dayCount; i++) {
            // branchless deduplication, since the comparison is unpredictable
            long period = calendar.getPeriodOfDay(activeDays.get(i));
            activePeriods.buffer[activePeriods.elementsCount] = period;
            activePeriods.elementsCount += period == previousPeriod ? 0 : 1;
            previousPeriod = period;
        }
    }

    private void addActivePeriods(UserEvents user, PeriodCounters counters)
    {
        long[] periods = activePeriods.buffer;
        int periodCount = activePeriods.size();
        boolean isNew = user.hasStart() && calendar.getPeriodOfSecond(user.getFirstStartSecond()) == periods[0];
        incrementCounter(counters, periods[0], PeriodCounters.FIRST_ACTIVE);
        incrementCounter(counters, periods[0], isNew ? PeriodCounters.NEW : PeriodCounters.RESURRECTED);
        // one loop without data-dependent branches, since most users have few periods and each loop exit is mispredicted
        for (int i = 1; i < periodCount; i++) {
            long previous = periods[i - 1];
            long period = periods[i];
            int hasGap = (int) ((previous + 1 - period) >>> 63);
            incrementCounter(counters, period, PeriodCounters.RETAINED + hasGap);
            expireWindows(counters, previous, period);
        }
        expireWindows(counters, periods[periodCount - 1], periods[periodCount - 1] + maxWindowLength);
    }

    // An active period counts the user for the window's length, or until the user's next active period
    private void expireWindows(PeriodCounters counters, long period, long nextPeriod)
    {
        for (int window = 0; window < windows.length; window++) {
            int length = Math.min(windows[window], (int) Math.min(nextPeriod - period, maxWindowLength));
            incrementCounter(counters, period + length, PeriodCounters.FIRST_WINDOW + window);
        }
    }

    private void incrementCounter(PeriodCounters counters, long period, int counter)
    {
        counters.add(Math.max(period, floorPeriod), counter, 1);
    }

    private PeriodCounters getOrCreateCounters(int segment, long fromPeriod, long toPeriod)
    {
        PeriodCounters counters = countersBySegment.get(segment);
        if (counters == null) {
            counters = new PeriodCounters(countersPerPeriod);
            countersBySegment.put(segment, counters);
            counterBytes += counters.getRetainedSizeInBytes();
        }
        if (fromPeriod < counters.getFirstPeriod()) {
            checkRowCount(countRowsFrom(fromPeriod));
        }
        counterBytes -= counters.getRetainedSizeInBytes();
        counters.ensureRange(fromPeriod, toPeriod, limits);
        counterBytes += counters.getRetainedSizeInBytes();
        return counters;
    }

    private long countRowsFrom(long firstPeriod)
    {
        return Math.max(0, lastPeriod - Math.max(firstPeriod, firstOutputPeriod) + 1);
    }

    private void checkRowCount(long rowCount)
    {
        if (rowCount > limits.maxCells()) {
            throw limitExceeded(("The result would have at least %s rows, and retention.max-cells allows %s. " +
                    "Set since, segment_by fewer values, or choose a longer granularity")
                    .formatted(SqlText.formatNumber(rowCount), SqlText.formatNumber(limits.maxCells())));
        }
    }

    // Only what is not zero, since a shard has few users of each segment if there are many
    private List<PartialResult> serializeSegment(int segment)
    {
        PeriodCounters counters = countersBySegment.get(segment);
        List<PartialResult> results = new ArrayList<>(List.of(createPartialResult(segment, counters)));
        counters.forEachIncrement((offset, delta) -> {
            if (results.get(results.size() - 1).content().size() >= PartialResult.TARGET_BYTES) {
                results.add(createPartialResult(segment, counters));
            }
            results.get(results.size() - 1).content().writeUnsigned(offset).writeSigned(delta);
        });
        return results;
    }

    private static PartialResult createPartialResult(int segment, PeriodCounters counters)
    {
        ByteWriter range = new ByteWriter().writeSigned(counters.getFirstPeriod()).writeSigned(counters.getLastPeriod());
        return new PartialResult(PartialResult.Kind.COUNTERS, segment, range);
    }
}
