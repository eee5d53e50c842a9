package io.trinoretention.core.store.event;

import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * How a store numbers the partitions of its source: twice the day, plus 1 if {@code table_flag} is true.
 */
public final class PartitionIds
{
    /**
     * The day of the rows that have none. It is 1970-01-01, which is never a real day.
     */
    public static final long UNDATED = 0;

    // About a million years, so that an id fits an int
    private static final long MAX_DAY = 1 << 29;

    private PartitionIds() {}

    public static long toId(long day, boolean tableFlag)
    {
        return Math.max(-MAX_DAY, Math.min(day, MAX_DAY)) * 2 + (tableFlag ? 1 : 0);
    }

    public static long checkId(long partitionId)
    {
        if (getDay(partitionId) < -MAX_DAY || getDay(partitionId) > MAX_DAY) {
            throw invalidValue("The day of a partition must be from %s to %s, but is %s".formatted(-MAX_DAY, MAX_DAY, getDay(partitionId)));
        }
        return partitionId;
    }

    public static long getDay(long partitionId)
    {
        return partitionId >> 1;
    }

    public static boolean getTableFlag(long partitionId)
    {
        return (partitionId & 1) != 0;
    }

    public static boolean isUndated(long partitionId)
    {
        return getDay(partitionId) == UNDATED;
    }
}
