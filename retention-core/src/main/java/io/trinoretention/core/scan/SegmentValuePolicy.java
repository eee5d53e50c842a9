package io.trinoretention.core.scan;

import io.trinoretention.core.SqlNamed;

/**
 * Selects which start events determine a user's segment.
 */
public enum SegmentValuePolicy
        implements SqlNamed
{
    FIRST("first"),
    FIRST_KNOWN("first_known"),
    MIN("min");

    private final String sqlName;

    SegmentValuePolicy(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }
}
