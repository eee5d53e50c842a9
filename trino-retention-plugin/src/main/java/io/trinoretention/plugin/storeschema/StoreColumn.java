package io.trinoretention.plugin.storeschema;

import io.trino.spi.type.Type;
import io.trinoretention.plugin.sql.Sql;

import static java.util.Objects.requireNonNull;

public record StoreColumn(String name, Type type)
{
    public StoreColumn
    {
        requireNonNull(name, "name is null");
        requireNonNull(type, "type is null");
    }

    public Sql toSql()
    {
        return Sql.identifier(name);
    }
}
