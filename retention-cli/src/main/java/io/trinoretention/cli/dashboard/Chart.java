package io.trinoretention.cli.dashboard;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A chart over one dataset. It groups only by the dataset's columns, since Superset drills to detail by no others.
 *
 * @param height in Superset's steps of 8 pixels
 * @param dimensions the columns that it groups by
 * @param sortMetric orders the rows of a table, or selects the largest series, descending
 * @param settings Superset's other parameters
 */
record Chart(
        String title,
        int height,
        Dataset dataset,
        List<String> dimensions,
        List<Metric> metrics,
        Optional<Metric> sortMetric,
        List<Condition> conditions,
        Map<String, Object> settings)
{
    static final int MAX_SERIES_COUNT = 10;
    static final int SUMMARY_HEIGHT = 17;

    // Rows are cohorts or periods, never cells, so this is 130 years of days
    private static final int ROW_LIMIT = 50_000;
    private static final int SERIES_HEIGHT = 46;

    enum Clause
    {
        WHERE, HAVING
    }

    record Condition(Clause clause, String sql) {}

    static Chart createTable(String title, int height, Dataset dataset, List<String> dimensions, List<Metric> metrics)
    {
        Map<String, Object> settings = Map.of(
                "viz_type", "table",
                "query_mode", "aggregate",
                "groupby", dimensions,
                "row_limit", ROW_LIMIT,
                "show_cell_bars", false,
                "color_pn", false,
                "allow_render_html", false,
                "page_length", 0);
        return new Chart(title, height, dataset, dimensions, metrics, Optional.empty(), List.of(), settings);
    }

    /**
     * @param dimensions the column of the x axis, and then those that split each metric into series
     */
    static Chart createLines(String title, Dataset dataset, List<String> dimensions, List<Metric> metrics)
    {
        Map<String, Object> settings = Map.ofEntries(
                Map.entry("viz_type", "echarts_timeseries_line"),
                Map.entry("x_axis", dimensions.getFirst()),
                Map.entry("groupby", dimensions.subList(1, dimensions.size())),
                Map.entry("row_limit", ROW_LIMIT),
                Map.entry("show_legend", dimensions.size() > 1 || metrics.size() > 1),
                Map.entry("truncate_metric", true),
                // keeps the periods without data, so that the line is interrupted there
                Map.entry("show_empty_columns", true),
                Map.entry("truncateXAxis", true),
                Map.entry("y_axis_format", metrics.getFirst().format()),
                Map.entry("rich_tooltip", true),
                // the series overlap or have different signs, so their sum and shares of it mean nothing
                Map.entry("showTooltipTotal", false),
                Map.entry("showTooltipPercentage", false));
        return new Chart(title, SERIES_HEIGHT, dataset, dimensions, metrics, Optional.empty(), List.of(), settings);
    }

    static Chart createStackedBars(String title, Dataset dataset, String axisColumn, List<Metric> metrics)
    {
        return createLines(title, dataset, List.of(axisColumn), metrics).withSettings(Map.of("viz_type", "echarts_timeseries_bar", "stack", "Stack"));
    }

    Chart withSettings(Map<String, Object> overrides)
    {
        Map<String, Object> merged = new HashMap<>(settings);
        merged.putAll(overrides);
        return new Chart(title, height, dataset, dimensions, metrics, sortMetric, conditions, merged);
    }

    /**
     * Returns this chart over the periods of its x axis, which shows them as {@code period} names them.
     */
    Chart withTimeAxis(Period period)
    {
        return withSettings(Map.of("tooltipTimeFormat", period == Period.MONTH ? "%Y-%m" : "%Y-%m-%d")).withCondition(Clause.WHERE, "is_complete");
    }

    Chart withOffsetAxis(Period period)
    {
        return withSettings(Map.of("markerEnabled", true, "markerSize", 4, "x_axis_title", period.label + "s since the start", "x_axis_title_margin", 30));
    }

    Chart withSortMetric(Metric metric)
    {
        return new Chart(title, height, dataset, dimensions, metrics, Optional.of(metric), conditions, settings);
    }

    Chart withCondition(Clause clause, String sql)
    {
        List<Condition> extended = Stream.concat(conditions.stream(), Stream.of(new Condition(clause, sql))).toList();
        return new Chart(title, height, dataset, dimensions, metrics, sortMetric, extended, settings);
    }

    Stream<Metric> streamAllMetrics()
    {
        return Stream.concat(metrics.stream(), sortMetric.stream());
    }

    /**
     * Returns the {@code params} of the chart in an import.
     */
    Map<String, Object> buildParameters()
    {
        List<Map<String, String>> filters = new ArrayList<>();
        for (Condition condition : conditions) {
            filters.add(Map.of("clause", condition.clause().name(), "expressionType", "SQL", "sqlExpression", condition.sql()));
        }
        // the dashboard's date filter overrides the range of each of these
        for (String column : dataset.getDateColumns()) {
            filters.add(Map.of("clause", "WHERE", "expressionType", "SIMPLE", "subject", column, "operator", "TEMPORAL_RANGE", "comparator", "No filter"));
        }
        Map<String, Object> parameters = new HashMap<>(settings);
        parameters.put("adhoc_filters", filters);
        parameters.put("metrics", metrics.stream().map(Metric::name).toList());
        sortMetric.ifPresent(metric -> parameters.putAll(Map.of("timeseries_limit_metric", metric.name(), "order_desc", true)));
        return parameters;
    }
}
