package io.trinoretention.core.time;

import io.trinoretention.core.SqlNamed;

import static com.google.common.base.Preconditions.checkState;

/**
 * The representation of a time as a number.
 */
public enum TimeEncoding
        implements SqlNamed
{
    EPOCH_SECONDS("epoch_seconds", 1),
    EPOCH_MILLIS("epoch_millis", 1_000),
    EPOCH_MICROS("epoch_micros", 1_000_000),
    YYYYMMDD("yyyymmdd", 0);

    private final String sqlName;
    private final long unitsPerSecond;

    TimeEncoding(String sqlName, long unitsPerSecond)
    {
        this.sqlName = sqlName;
        this.unitsPerSecond = unitsPerSecond;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    public boolean isEpoch()
    {
        return this != YYYYMMDD;
    }

    public long getUnitsPerSecond()
    {
        checkState(isEpoch(), "%s is not an epoch encoding", this);
        return unitsPerSecond;
    }
}
