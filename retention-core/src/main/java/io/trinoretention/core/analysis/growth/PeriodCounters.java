package io.trinoretention.core.analysis.growth;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.procedures.LongLongProcedure;
import io.trinoretention.core.execution.ExecutionLimits;

import static com.google.common.base.Preconditions.checkState;

/**
 * The counters of one segment, for a range of periods that grows at either end. They are a sparse list of increments until
 * a dense array is smaller, so that many segments with few users each need memory in proportion to their events.
 */
final class PeriodCounters
{
    // An active user is in one of the first three, whose sum is the active users. RESURRECTED must follow RETAINED.
    static final int NEW = 0;
    static final int RETAINED = 1;
    static final int RESURRECTED = 2;
    static final int FIRST_ACTIVE = 3;
    // For each window, the active periods that stop counting: the window has passed them, or the user is active again. Those of RevenueBridge follow.
    static final int FIRST_WINDOW = 4;

    private static final int INSTANCE_BYTES = 150;

    private final int countersPerPeriod;
    // Pairs of (period * countersPerPeriod + counter) and increment. Null once the counters are dense.
    private LongArrayList increments = new LongArrayList();
    private long[] counters = {};
    private long originPeriod;
    private long firstPeriod = Long.MAX_VALUE;
    private long lastPeriod = Long.MIN_VALUE;

    PeriodCounters(int countersPerPeriod)
    {
        this.countersPerPeriod = countersPerPeriod;
    }

    /**
     * Extends the range to include the periods {@code from} to {@code to}.
     */
    void ensureRange(long from, long to, ExecutionLimits limits)
    {
        long newFirst = Math.min(firstPeriod, from);
        long newLast = Math.max(lastPeriod, to);
        long periodCount = newLast - newFirst + 1;
        if (increments == null && (newFirst < originPeriod || newLast >= originPeriod + counters.length / countersPerPeriod)) {
            // spare capacity on both sides keeps the copying linear
            long paddingPeriods = periodCount / 4;
            long[] grown = allocateCounters(periodCount + 2 * paddingPeriods, limits);
            int targetIndex = (int) (firstPeriod - newFirst + paddingPeriods) * countersPerPeriod;
            int length = (int) (lastPeriod - firstPeriod + 1) * countersPerPeriod;
            System.arraycopy(counters, getIndex(firstPeriod), grown, targetIndex, length);
            counters = grown;
            originPeriod = newFirst - paddingPeriods;
        }
        firstPeriod = newFirst;
        lastPeriod = newLast;
        if (increments != null && increments.size() >= periodCount * countersPerPeriod) {
            loadIncrements(increments, limits);
        }
    }

    void add(long period, int counter, long delta)
    {
        if (increments == null) {
            counters[getIndex(period) + counter] += delta;
        }
        else if (delta != 0) {
            increments.add(period * countersPerPeriod + counter, delta);
        }
    }

    /**
     * Passes increments that add up to these counters. Each comes with its counter's offset from the first counter of the first period.
     */
    void forEachIncrement(LongLongProcedure consumer)
    {
        if (increments != null) {
            for (int index = 0; index < increments.size(); index += 2) {
                consumer.apply(increments.get(index) - firstPeriod * countersPerPeriod, increments.get(index + 1));
            }
            return;
        }
        int firstIndex = getIndex(firstPeriod);
        for (int index = firstIndex; index < getIndex(lastPeriod + 1); index++) {
            if (counters[index] != 0) {
                consumer.apply(index - firstIndex, counters[index]);
            }
        }
    }

    /**
     * Returns this instance if it is dense, and otherwise a dense copy.
     */
    PeriodCounters toDense(ExecutionLimits limits)
    {
        if (increments == null) {
            return this;
        }
        PeriodCounters dense = new PeriodCounters(countersPerPeriod);
        dense.firstPeriod = firstPeriod;
        dense.lastPeriod = lastPeriod;
        dense.loadIncrements(increments, limits);
        return dense;
    }

    /**
     * Returns 0 for a period outside the range.
     */
    long get(long period, int counter)
    {
        checkState(increments == null, "Sparse counters must be converted with toDense");
        return period < firstPeriod || period > lastPeriod ? 0 : counters[getIndex(period) + counter];
    }

    long getActiveUsers(long period)
    {
        return get(period, NEW) + get(period, RETAINED) + get(period, RESURRECTED);
    }

    long getFirstPeriod()
    {
        return firstPeriod;
    }

    long getLastPeriod()
    {
        return lastPeriod;
    }

    long getRetainedSizeInBytes()
    {
        return INSTANCE_BYTES + (long) (increments == null ? counters.length : increments.buffer.length) * Long.BYTES;
    }

    private void loadIncrements(LongArrayList source, ExecutionLimits limits)
    {
        counters = allocateCounters(lastPeriod - firstPeriod + 1, limits);
        originPeriod = firstPeriod;
        for (int index = 0; index < source.size(); index += 2) {
            counters[(int) (source.get(index) - originPeriod * countersPerPeriod)] += source.get(index + 1);
        }
        increments = null;
    }

    private long[] allocateCounters(long periodCount, ExecutionLimits limits)
    {
        long length = periodCount * countersPerPeriod;
        limits.checkMemory(length > Integer.MAX_VALUE / 2 ? Long.MAX_VALUE : length * Long.BYTES);
        return new long[(int) length];
    }

    private int getIndex(long period)
    {
        return (int) (period - originPeriod) * countersPerPeriod;
    }
}
