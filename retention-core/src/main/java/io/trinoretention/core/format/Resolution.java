package io.trinoretention.core.format;

import io.trinoretention.core.SqlNamed;
import io.trinoretention.core.time.BucketUnit;

/**
 * The time resolution of a stored value.
 */
public enum Resolution
        implements SqlNamed
{
    DAY("day", BucketUnit.DAY),
    SECOND("second", BucketUnit.SECOND);

    private final String sqlName;
    private final BucketUnit unit;

    Resolution(String sqlName, BucketUnit unit)
    {
        this.sqlName = sqlName;
        this.unit = unit;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    /**
     * Returns the coarsest resolution from which buckets of {@code unit} can be read.
     */
    public static Resolution getRequiredFor(BucketUnit unit)
    {
        return unit == BucketUnit.DAY ? DAY : SECOND;
    }

    public BucketUnit getUnit()
    {
        return unit;
    }

    public Resolution getCoarser(Resolution other)
    {
        return this == DAY ? DAY : other;
    }
}
