package io.trinoretention.cli.dashboard;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

import static io.trinoretention.cli.dashboard.SqlFragments.quoteIdentifier;

/**
 * The properties of a declared source that its charts depend on.
 *
 * @param views the names of the listed views
 * @param segments each name with its SQL type
 * @param maxOffsets the last offset of each period that has a retention view
 * @param hasMarkupInEventNames whether the name of an event contains an HTML tag
 */
record SourceProfile(
        String catalog,
        String schema,
        Set<String> views,
        SequencedMap<String, String> segments,
        Map<Period, Integer> maxOffsets,
        boolean hasMarkupInEventNames)
{
    static SourceProfile read(Connection connection, String catalog, String schema)
            throws SQLException
    {
        String schemaName = quoteSchema(catalog, schema);
        try (Statement statement = connection.createStatement()) {
            Set<String> views = readPairs(statement, "SHOW TABLES FROM " + schemaName, "Table", "Table").keySet();
            if (!views.contains("retention_monthly")) {
                throw new IllegalArgumentException("%s.%s is not a declared source: it has no view retention_monthly".formatted(catalog, schema));
            }

            // the segment columns are between cohort and period_offset
            SequencedMap<String, String> segments = new LinkedHashMap<>();
            readPairs(statement, "DESCRIBE %s.retention_monthly".formatted(schemaName), "Column", "Type").entrySet().stream()
                    .skip(1)
                    .takeWhile(column -> !column.getKey().equals("period_offset"))
                    .forEach(column -> segments.put(column.getKey(), column.getValue()));

            Map<Period, Integer> maxOffsets = new EnumMap<>(Period.class);
            for (Period period : Period.values()) {
                if (views.contains("retention_" + period.viewSuffix)) {
                    maxOffsets.put(period, (int) queryNumber(statement, "SELECT %s FROM %s.declaration".formatted(period.maxOffsetColumn, schemaName)));
                }
            }

            String markupQuery = "SELECT count_if(regexp_like(event_name, %s)) FROM %s.events".formatted(SqlFragments.TAG_PATTERN, schemaName);
            boolean hasMarkup = views.contains("events") && queryNumber(statement, markupQuery) > 0;
            return new SourceProfile(catalog, schema, views, segments, maxOffsets, hasMarkup);
        }
    }

    /**
     * Returns the only value of a query, or 0 if it is NULL.
     */
    static double queryNumber(Statement statement, String sql)
            throws SQLException
    {
        try (ResultSet row = statement.executeQuery(sql)) {
            row.next();
            return row.getDouble(1);
        }
    }

    String getQualifiedName()
    {
        return catalog + "." + schema;
    }

    String qualifyView(String view)
    {
        return quoteSchema(catalog, schema) + "." + view;
    }

    boolean isSubscription()
    {
        return views.contains("forecast_monthly");
    }

    boolean hasAmounts()
    {
        return views.contains("revenue_monthly");
    }

    boolean hasNamedEvents()
    {
        return views.contains("events");
    }

    String getMemberLabel()
    {
        return isSubscription() ? "Customers" : "Users";
    }

    private static String quoteSchema(String catalog, String schema)
    {
        return quoteIdentifier(catalog) + "." + quoteIdentifier(schema);
    }

    private static SequencedMap<String, String> readPairs(Statement statement, String sql, String keyColumn, String valueColumn)
            throws SQLException
    {
        SequencedMap<String, String> pairs = new LinkedHashMap<>();
        try (ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                pairs.put(rows.getString(keyColumn), rows.getString(valueColumn));
            }
        }
        return pairs;
    }
}
