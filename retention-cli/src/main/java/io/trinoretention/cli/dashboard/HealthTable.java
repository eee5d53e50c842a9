package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Dataset.Column;

import java.util.List;
import java.util.Map;

import static io.trinoretention.cli.dashboard.Metric.COUNT_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.TEXT_FORMAT;
import static java.util.stream.Collectors.toMap;

/**
 * One row that says how old and how complete the data is. Its dates are text, so that the date filter does not apply.
 */
final class HealthTable
{
    private static final int HEIGHT = 15;
    // A weekend without events, and a day until the next load
    private static final int MAX_AGE_IN_DAYS = 3;
    private static final int MAX_AGE_IN_MONTHS = 2;
    private static final String RED = "#EFA1AA";

    private HealthTable() {}

    static Chart create(SourceProfile source)
    {
        return source.isSubscription() ? createForSubscriptions(source) : createForEvents(source);
    }

    private static Chart createForEvents(SourceProfile source)
    {
        String relation =
                """
                %s
                CROSS JOIN (SELECT count(*) AS gap_count, max(day) AS last_gap FROM %s) AS gaps
                CROSS JOIN (SELECT coalesce(sum(skipped_events), 0) AS skipped_events FROM %s) AS health
                """.formatted(source.qualifyView("status"), source.qualifyView("gaps"), source.qualifyView("health"));
        String refreshSql = "coalesce(format_datetime(refreshed_at, 'yyyy-MM-dd HH:mm z'), 'live, without a store')";
        String ageSql = "greatest(date_diff('day', newest_day, current_date), 0)";
        List<Column> columns = List.of(
                createStateColumn(ageSql, MAX_AGE_IN_DAYS),
                new Column("newest_day", "Data runs through", "VARCHAR", "CAST(newest_day AS varchar)"),
                new Column("age", "Days since", "BIGINT", ageSql),
                new Column("gap_count", "Days with no data", "BIGINT", "gap_count"),
                new Column("last_gap", "Latest such day", "VARCHAR", "coalesce(CAST(last_gap AS varchar), 'none')"),
                new Column("skipped_events", "Events with no user or time", "BIGINT", "skipped_events"),
                new Column("last_refresh", "Last refresh", "VARCHAR", refreshSql));
        return createTable(new Dataset("health", columns, relation), List.of(createAlert("age", MAX_AGE_IN_DAYS), createAlert("gap_count", 0)));
    }

    // The open subscriptions of an old export run until now, so only its last change shows its age
    private static Chart createForSubscriptions(SourceProfile source)
    {
        String relation =
                """
                (SELECT max(period) AS last_month, max(if(new_users + resurrected_users + churned_users > 0, period)) AS last_change
                FROM %s) AS months
                """.formatted(source.qualifyView("growth_monthly"));
        String ageSql = "date_diff('month', last_change, last_month)";
        List<Column> columns = List.of(
                createStateColumn(ageSql, MAX_AGE_IN_MONTHS),
                new Column("last_month", "Months run through", "VARCHAR", "substr(CAST(last_month AS varchar), 1, 7)"),
                new Column("last_change", "Last customer gained or lost", "VARCHAR", "substr(CAST(last_change AS varchar), 1, 7)"),
                new Column("age", "Months since", "BIGINT", ageSql));
        return createTable(new Dataset("health", columns, relation), List.of(createAlert("age", MAX_AGE_IN_MONTHS)));
    }

    private static Column createStateColumn(String ageSql, int maxAge)
    {
        String sql = "CASE WHEN %1$s > %2$s THEN 'Out of date' WHEN %1$s <= %2$s THEN 'Up to date' ELSE 'No data' END".formatted(ageSql, maxAge);
        return new Column("state", "State", "VARCHAR", sql);
    }

    private static Map<String, Object> createAlert(String column, int maxValue)
    {
        return Map.of("column", getMetricName(column), "operator", ">", "targetValue", maxValue, "colorScheme", RED);
    }

    private static Chart createTable(Dataset dataset, List<Map<String, Object>> alerts)
    {
        List<Metric> metrics = dataset.columns().stream()
                .map(column -> new Metric(
                        getMetricName(column.name()),
                        column.label(),
                        "max(%s)".formatted(column.name()),
                        column.type().equals("BIGINT") ? COUNT_FORMAT : TEXT_FORMAT))
                .toList();
        Map<String, Object> alignments = metrics.stream().collect(toMap(Metric::name, _ -> Map.of("horizontalAlign", "left")));
        return Chart.createTable("Health of the whole source (no filter applies)", HEIGHT, dataset, List.of(), metrics)
                .withSettings(Map.of("conditional_formatting", alerts, "column_config", alignments));
    }

    private static String getMetricName(String column)
    {
        return "health_" + column;
    }
}
