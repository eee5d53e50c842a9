package io.trinoretention.core.store.ledger;

import io.trinoretention.core.SqlNamed;

/**
 * The kinds of run that write a store.
 */
public enum RefreshKind
        implements SqlNamed
{
    FIRST_LOAD("first_load"),
    REFRESH("refresh"),
    REBUILD("rebuild"),
    RELOAD("reload"),
    ERASE("erase"),
    MIGRATION("migration");

    private final String sqlName;

    RefreshKind(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }
}
