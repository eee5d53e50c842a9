package io.trinoretention.core.analysis.forecast;

import io.trinoretention.core.analysis.retention.RetentionSpec;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

import static io.trinoretention.core.RetentionException.invalidInput;
import static java.util.Objects.requireNonNull;

/**
 * The complete rows of one segment of a retention result, by cohort and offset.
 */
final class CohortCurves
{
    // More than there are people, and small enough that no sum over cohorts overflows
    private static final long MAX_COHORT_SIZE = 100_000_000_000L;
    private static final int MAP_ENTRY_BYTES = 96;

    private record Counts(long cohortSize, long retained) {}

    private final LongFunction<String> cohortFormatter;
    private final Map<Long, NavigableMap<Integer, Counts>> curves = new TreeMap<>();
    private int lastOffset = -1;
    private long cellCount;

    CohortCurves(LongFunction<String> cohortFormatter)
    {
        this.cohortFormatter = requireNonNull(cohortFormatter, "cohortFormatter is null");
    }

    void addRow(long cohort, long offset, long cohortSize, long retained)
    {
        if (offset < 0 || offset > RetentionSpec.MAX_OFFSET_LIMIT) {
            throw invalidInput("period_offset must be from 0 to %s, but is %s in cohort %s"
                    .formatted(RetentionSpec.MAX_OFFSET_LIMIT, offset, cohortFormatter.apply(cohort)));
        }
        if (retained < 0 || retained > cohortSize) {
            throw invalidInput("retained must be from 0 to cohort_size (%s), but is %s in cohort %s at offset %s"
                    .formatted(cohortSize, retained, cohortFormatter.apply(cohort), offset));
        }
        curves.putIfAbsent(cohort, new TreeMap<>());
        NavigableMap<Integer, Counts> curve = curves.get(cohort);
        Counts previous = curve.getOrDefault((int) offset, new Counts(0, 0));
        if (cohortSize > MAX_COHORT_SIZE - previous.cohortSize()) {
            throw invalidInput("cohort_size must add up to at most %s, but is %s in a row of cohort %s"
                    .formatted(MAX_COHORT_SIZE, cohortSize, cohortFormatter.apply(cohort)));
        }
        if (curve.put((int) offset, new Counts(previous.cohortSize() + cohortSize, previous.retained() + retained)) == null) {
            cellCount++;
        }
        lastOffset = Math.max(lastOffset, (int) offset);
    }

    /**
     * @throws io.trinoretention.core.RetentionException if a curve is not a survival curve
     */
    LifeTable buildLifeTable()
    {
        long[] atRiskCounts = new long[lastOffset + 1];
        long[] churnedCounts = new long[lastOffset + 1];
        curves.forEach((cohort, curve) -> {
            long cohortSize = curve.firstEntry().getValue().cohortSize();
            atRiskCounts[0] += cohortSize;
            long survivorCount = cohortSize;
            for (int offset = 1; offset <= curve.lastKey(); offset++) {
                Counts counts = curve.get(offset);
                checkCell(cohort, offset, counts, cohortSize, survivorCount);
                atRiskCounts[offset] += survivorCount;
                churnedCounts[offset] += survivorCount - counts.retained();
                survivorCount = counts.retained();
            }
        });
        return new LifeTable(atRiskCounts, churnedCounts);
    }

    long getRetainedSizeInBytes()
    {
        return (cellCount + 2L * curves.size() + 1) * MAP_ENTRY_BYTES;
    }

    private void checkCell(long cohort, int offset, Counts counts, long cohortSize, long survivorCount)
    {
        if (counts == null) {
            throw invalidInput("forecast needs every offset from 1 to a cohort's last, but cohort %s has no complete row at offset %s. Pass those rows too"
                    .formatted(cohortFormatter.apply(cohort), offset));
        }
        if (counts.cohortSize() != cohortSize) {
            throw invalidInput(("cohort_size must be the same at every offset, but in cohort %s it adds up to %s at first and to %s at offset %s. " +
                    "Pass the same segments at every offset, or name them in segment_by")
                    .formatted(cohortFormatter.apply(cohort), cohortSize, counts.cohortSize(), offset));
        }
        if (counts.retained() > survivorCount) {
            throw invalidInput(("forecast needs curves that never rise, but retained of cohort %s rises from %s to %s at offset %s. " +
                    "Call retention with mode => 'streak', which counts a member only until the first period without a return")
                    .formatted(cohortFormatter.apply(cohort), survivorCount, counts.retained(), offset));
        }
    }
}
