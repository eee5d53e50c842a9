package io.trinoretention.cli.dashboard;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

/**
 * A query over the views of a source. Superset filters and groups by its columns, and shows all of them in a drill.
 *
 * @param relation the FROM clause, and a WHERE clause if it has one
 */
record Dataset(String name, List<Column> columns, String relation)
{
    static final String DATE_TYPE = "DATE";

    record Column(String name, String label, String type, String sql)
    {
        Column(String name, String type, String sql)
        {
            this(name, name, type, sql);
        }

        Column(String name, String type)
        {
            this(name, type, name);
        }

        boolean isDate()
        {
            return type.equals(DATE_TYPE);
        }
    }

    Dataset
    {
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            checkArgument(names.add(column.name()), "The dashboard has its own column %s, so a segment cannot have that name", column.name());
        }
    }

    String buildSql()
    {
        String selectList = columns.stream()
                .map(column -> column.sql() + " AS " + SqlFragments.quoteIdentifier(column.name()))
                .collect(joining(",\n    "));
        return "SELECT\n    %s\nFROM %s".formatted(selectList, relation);
    }

    boolean hasColumn(String columnName)
    {
        return columns.stream().anyMatch(column -> column.name().equals(columnName));
    }

    /**
     * Returns the columns that the date filter applies to: the first and the last day of a period, so that it selects whole periods.
     */
    List<String> getDateColumns()
    {
        return columns.stream()
                .filter(Column::isDate)
                .map(Column::name)
                .toList();
    }
}
