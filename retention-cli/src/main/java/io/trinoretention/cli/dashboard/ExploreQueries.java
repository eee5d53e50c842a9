package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Chart.Clause;
import io.trinoretention.cli.dashboard.Section.Row;
import io.trinoretention.cli.dashboard.Section.Tabs;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Stream;

import static io.trinoretention.cli.dashboard.DatasetFactory.RETURN_EVENT;
import static io.trinoretention.cli.dashboard.DatasetFactory.START_EVENT;
import static io.trinoretention.cli.dashboard.SqlFragments.quoteIdentifier;
import static io.trinoretention.cli.dashboard.SqlFragments.quoteLiteral;

/**
 * The queries that Superset derives from the charts of the Explore tab, without their ORDER BY and LIMIT.
 */
public final class ExploreQueries
{
    private ExploreQueries() {}

    /**
     * Returns the title and the SQL of each chart that loads when the tab is opened.
     */
    public static SequencedMap<String, String> build(Connection connection, String catalog, String schema, String startEvent, String returnEvent)
            throws SQLException
    {
        SourceProfile source = SourceProfile.read(connection, catalog, schema);
        List<String> pairFilters = List.of(buildFilter(START_EVENT, startEvent), buildFilter(RETURN_EVENT, returnEvent));
        SequencedMap<String, String> queries = new LinkedHashMap<>();
        streamVisibleCharts(new DashboardContent(source).createExploreSections())
                .forEach(chart -> queries.put(chart.title(), buildSql(chart, chart.dataset().hasColumn(START_EVENT) ? pairFilters : List.of())));
        return queries;
    }

    private static Stream<Chart> streamVisibleCharts(List<Section> sections)
    {
        return sections.stream().flatMap(section -> switch (section) {
            case Row row -> row.charts().stream();
            case Tabs tabs -> streamVisibleCharts(tabs.tabs().getFirst().sections());
        });
    }

    private static String buildFilter(String column, String value)
    {
        return "%s IN (%s)".formatted(column, quoteLiteral(value));
    }

    private static String buildSql(Chart chart, List<String> filters)
    {
        List<String> dimensions = chart.dimensions().stream().map(SqlFragments::quoteIdentifier).toList();
        List<String> selectItems = new ArrayList<>(dimensions);
        chart.metrics().forEach(metric -> selectItems.add(metric.sql() + " AS " + quoteIdentifier(metric.name())));
        return "SELECT %s FROM (%s) AS virtual_table WHERE %s GROUP BY (%s) HAVING %s".formatted(
                String.join(", ", selectItems),
                chart.dataset().buildSql(),
                joinConditions(chart, Clause.WHERE, filters),
                String.join(", ", dimensions),
                joinConditions(chart, Clause.HAVING, List.of()));
    }

    private static String joinConditions(Chart chart, Clause clause, List<String> filters)
    {
        Stream<String> conditions = chart.conditions().stream()
                .filter(condition -> condition.clause() == clause)
                .map(Chart.Condition::sql);
        return Stream.concat(filters.stream(), conditions).reduce("true", "%s AND (%s)"::formatted);
    }
}
