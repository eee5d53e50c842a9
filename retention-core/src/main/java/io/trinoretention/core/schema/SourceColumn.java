package io.trinoretention.core.schema;

import io.trinoretention.core.SqlNamed;

/**
 * The source columns that analyses read. Each is resolved by its SQL name, except the amount, which an argument names.
 * {@link #EVENT_NAME} and {@link #EVENT_COUNTS} are read only by a call that uses them.
 */
public enum SourceColumn
        implements SqlNamed
{
    USER_ID("user_id"),
    EVENT_TIME("event_time"),
    IS_START("is_start"),
    IS_RETURN("is_return"),
    ACTIVITY("activity"),
    START_ACTIVITY("start_activity"),
    RETURN_ACTIVITY("return_activity"),
    AMOUNT("amount"),
    EVENT_NAME("event_name"),
    EVENT_COUNTS("event_counts"),
    NEWEST_DAYS("newest_days"),
    /**
     * With {@link #PACKED_COUNTS}, what the view {@code event_activity} offers in place of the activity and the counts, to a call that needs no keys.
     */
    PACKED_ACTIVITY("packed_activity"),
    PACKED_COUNTS("packed_counts");

    private final String sqlName;

    SourceColumn(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    boolean isActivity()
    {
        return this == ACTIVITY || this == START_ACTIVITY || this == RETURN_ACTIVITY;
    }
}
