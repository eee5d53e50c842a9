package io.trinoretention.plugin.storeschema;

import io.trino.spi.type.RowType;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The columns of the rows that one stage of a refresh reads or writes. The segments follow them.
 */
public record RowSchema(List<StoreColumn> columns)
{
    public RowSchema
    {
        columns = List.copyOf(columns);
    }

    public static RowSchema of(List<StoreColumn> first, List<StoreColumn> second)
    {
        return new RowSchema(Stream.concat(first.stream(), second.stream()).toList());
    }

    public int getChannel(StoreColumn column)
    {
        int channel = columns.indexOf(column);
        checkArgument(channel >= 0, "No column %s in %s", column, columns);
        return channel;
    }

    /**
     * Returns a select item for each column: its expression in {@code values}, or else NULL.
     */
    public Sql select(Map<StoreColumn, Sql> values)
    {
        checkArgument(columns.containsAll(values.keySet()), "%s has columns outside of %s", values.keySet(), columns);
        return Sql.join(",\n", columns.stream()
                .map(column -> selectValue(column, values.getOrDefault(column, Sql.NULL)))
                .toList());
    }

    public Sql selectAll()
    {
        return Sql.join(", ", columns.stream().map(StoreColumn::toSql).toList());
    }

    public List<RowType.Field> toFields()
    {
        return columns.stream().map(column -> RowType.field(column.name(), column.type())).toList();
    }

    private static Sql selectValue(StoreColumn column, Sql value)
    {
        return value.equals(column.toSql()) ? value : Sql.cast(value, column.type()).as(column.name());
    }
}
