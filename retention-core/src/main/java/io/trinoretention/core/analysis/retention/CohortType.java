package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.SqlNamed;

/**
 * Whether a user is a member of only the first cohort, or of every cohort with a start event.
 */
public enum CohortType
        implements SqlNamed
{
    FIRST_TIME("first_time"),
    RECURRING("recurring");

    private final String sqlName;

    CohortType(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }
}
