package io.trinoretention.core.time;

import static java.lang.Math.floorDiv;

/**
 * The length of a bucket. Buckets and seconds count on the wall clock from 1970-01-01, and are negative before it.
 */
public enum BucketUnit
{
    SECOND(1),
    HOUR(3_600),
    DAY(86_400);

    public static final int SECONDS_PER_DAY = 86_400;

    private final int seconds;

    BucketUnit(int seconds)
    {
        this.seconds = seconds;
    }

    public long toBucket(long second)
    {
        // division by a constant is several times faster than division by the field
        if (this == DAY) {
            return floorDiv(second, SECONDS_PER_DAY);
        }
        return this == SECOND ? second : floorDiv(second, seconds);
    }

    public long getFirstSecond(long bucket)
    {
        return bucket * seconds;
    }

    public long getLastSecond(long bucket)
    {
        return getFirstSecond(bucket + 1) - 1;
    }

    /**
     * Returns the first second of the bucket that contains {@code second}.
     */
    public long truncate(long second)
    {
        return getFirstSecond(toBucket(second));
    }
}
