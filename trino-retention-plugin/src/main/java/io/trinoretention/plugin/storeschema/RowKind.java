package io.trinoretention.plugin.storeschema;

import io.trinoretention.core.SqlNamed;
import io.trinoretention.plugin.sql.Sql;

/**
 * What a row of a store or of a refresh holds. The rows of a stored view have the view's name as their kind.
 */
public enum RowKind
        implements SqlNamed
{
    ACTIVITY("activity"),
    EVENTS("events"),
    IDS("ids"),
    LEDGER("ledger"),
    /**
     * The number of rows that another kind must have, by which a damaged store is recognized.
     */
    ROW_COUNT("row_count"),

    // The others are input of a refresh, and are never stored
    PLAN("plan"),
    BATCH("batch"),
    RELEASED_VALUES("released_values"),
    RELEASED_ID("released_id");

    private final String sqlName;

    RowKind(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    public Sql toSql()
    {
        return Sql.quoteLiteral(sqlName);
    }
}
