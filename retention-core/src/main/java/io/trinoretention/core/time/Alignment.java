package io.trinoretention.core.time;

import io.trinoretention.core.SqlNamed;

/**
 * The origin from which offsets are counted.
 */
public enum Alignment
        implements SqlNamed
{
    CALENDAR("calendar"),
    ELAPSED_DAYS("elapsed_days"),
    ELAPSED_TIME("elapsed_time");

    private final String sqlName;

    Alignment(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    /**
     * Returns the unit in which this alignment compares times.
     */
    public BucketUnit getUnit(Granularity granularity)
    {
        return this == ELAPSED_TIME ? BucketUnit.SECOND : granularity.getUnit();
    }

    /**
     * Returns the offset of {@code second} for a user anchored at {@code anchor}. Both must be truncated to {@link #getUnit}.
     */
    public long computeOffset(PeriodCalendar periods, long anchor, long second)
    {
        return switch (this) {
            case CALENDAR -> periods.getPeriodOfSecond(second) - periods.getPeriodOfSecond(anchor);
            case ELAPSED_DAYS, ELAPSED_TIME -> periods.countElapsedPeriods(anchor, second);
        };
    }
}
