package io.trinoretention.core.analysis.predictors;

import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The users of one event name and group, by the highest {@code min_count} that they reached and by whether they were retained.
 */
final class PredictorCounters
{
    static final List<Integer> MIN_COUNTS = List.of(1, 2, 3, 5, 10);
    // This object, its array, and an entry in a half-empty map
    static final int RETAINED_BYTES = 160;

    // For each row count up to the highest threshold, the index in MIN_COUNTS of the highest one reached
    private static final int[] LEVELS = IntStream.rangeClosed(0, Collections.max(MIN_COUNTS))
            .map(rowCount -> (int) MIN_COUNTS.stream().filter(minCount -> minCount <= rowCount).count() - 1)
            .toArray();

    // For each level, the users who were not retained, and then those who were
    private final long[] userCounts = new long[2 * MIN_COUNTS.size()];

    /**
     * @param rowCount positive
     */
    void addUser(long rowCount, boolean retained)
    {
        int level = LEVELS[(int) Math.min(rowCount, LEVELS.length - 1)];
        userCounts[2 * level + (retained ? 1 : 0)]++;
    }

    /**
     * Returns the number of users with at least the row count at index {@code level} of {@link #MIN_COUNTS}.
     */
    long countUsers(int level)
    {
        return Arrays.stream(userCounts, 2 * level, userCounts.length).sum();
    }

    long countRetainedUsers(int level)
    {
        return IntStream.range(level, MIN_COUNTS.size()).mapToLong(each -> userCounts[2 * each + 1]).sum();
    }

    void serialize(ByteWriter out)
    {
        Arrays.stream(userCounts).forEach(out::writeUnsigned);
    }

    void merge(ByteReader in)
    {
        Arrays.setAll(userCounts, index -> userCounts[index] + in.readUnsigned());
    }
}
