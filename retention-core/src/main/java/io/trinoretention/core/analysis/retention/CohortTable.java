package io.trinoretention.core.analysis.retention;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.collection.MutableDecimal128;

import java.util.Arrays;

import static io.trinoretention.core.RetentionException.limitExceeded;

/**
 * The counters of each cohort and segment that has members, with a limit on the total number of cells.
 */
final class CohortTable
{
    // Above the cell limit, entries are only counted, for the error message. This bounds the memory of counting them.
    private static final int MAX_COUNTED_ENTRIES = 500_000;
    // The counters object, its packed counters, array headers, two map slots and the sorted key
    private static final int ENTRY_OVERHEAD_BYTES = 200;
    // A key has the segment in its high bits, and the cohort plus a bias in its low bits. These suffice for hourly cohorts.
    private static final int COHORT_BITS = 37;
    private static final long COHORT_BIAS = 1L << (COHORT_BITS - 1);

    private final OffsetCalculator offsetCalculator;
    private final long maxCells;
    private final MutableDecimal128 sum;
    private final LongObjectHashMap<CohortCounters> countersByKey = new LongObjectHashMap<>(256, 0.5);
    private final CohortCounters discardedCounters;
    private long totalCellCount;

    CohortTable(OffsetCalculator offsetCalculator, boolean hasAmounts, long maxCells)
    {
        this.offsetCalculator = offsetCalculator;
        this.maxCells = maxCells;
        this.sum = hasAmounts ? new MutableDecimal128() : null;
        this.discardedCounters = new CohortCounters(0, sum);
    }

    CohortCounters getOrCreateCounters(long cohort, int groupId)
    {
        return getOrCreateCounters((long) groupId << COHORT_BITS | (cohort + COHORT_BIAS));
    }

    CohortCounters getOrCreateCounters(long key)
    {
        CohortCounters counters = countersByKey.get(key);
        return counters == null ? createCounters(key) : counters;
    }

    /**
     * Returns all keys, sorted by segment and cohort.
     */
    long[] getSortedKeys()
    {
        if (totalCellCount > maxCells) {
            throw tooManyCellsException("");
        }
        long[] keys = countersByKey.keys().toArray();
        Arrays.sort(keys);
        return keys;
    }

    static long getCohort(long key)
    {
        return (key & ((1L << COHORT_BITS) - 1)) - COHORT_BIAS;
    }

    static int getGroupId(long key)
    {
        return (int) (key >>> COHORT_BITS);
    }

    long getRetainedSizeInBytes()
    {
        return Math.min(totalCellCount, maxCells) * CohortCounters.getCellSizeInBytes(sum != null) + (long) countersByKey.size() * ENTRY_OVERHEAD_BYTES;
    }

    private CohortCounters createCounters(long key)
    {
        int cellCount = offsetCalculator.getStartedCellCount(getCohort(key));
        totalCellCount += cellCount;
        CohortCounters counters = totalCellCount > maxCells ? discardedCounters : new CohortCounters(cellCount, sum);
        countersByKey.put(key, counters);
        if (totalCellCount > maxCells && countersByKey.size() > MAX_COUNTED_ENTRIES) {
            throw tooManyCellsException("at least ");
        }
        return counters;
    }

    private RetentionException tooManyCellsException(String qualifier)
    {
        return limitExceeded(("The result would have %s%s cells (%s pairs of cohort and segment, with up to %s offsets each), " +
        "and retention.max-cells allows %s. " +
        "Reduce max_offset, set since, segment_by fewer values, or choose a longer granularity or cohort_granularity").formatted(
                qualifier,
                SqlText.formatNumber(totalCellCount),
                SqlText.formatNumber(countersByKey.size()),
                SqlText.formatNumber(offsetCalculator.getCellCount()),
                SqlText.formatNumber(maxCells)));
    }
}
