package io.trinoretention.core.time;

import io.trinoretention.core.SqlNamed;

/**
 * The lengths of a period, shortest first.
 */
public enum Granularity
        implements SqlNamed
{
    HOUR("hour", 1),
    DAY("day", 24),
    WEEK("week", 7 * 24),
    MONTH("month", 31 * 24),
    QUARTER("quarter", 92 * 24),
    YEAR("year", 366 * 24);

    private final String sqlName;
    private final int maxHours;

    Granularity(String sqlName, int maxHours)
    {
        this.sqlName = sqlName;
        this.maxHours = maxHours;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    public long getMaxSeconds()
    {
        return BucketUnit.HOUR.getFirstSecond(maxHours);
    }

    /**
     * Returns the bucket unit of this granularity. Periods and observation bounds are aligned to it.
     */
    public BucketUnit getUnit()
    {
        return this == HOUR ? BucketUnit.HOUR : BucketUnit.DAY;
    }
}
