package io.trinoretention.cli.dashboard;

import com.google.common.io.Resources;

import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.Map;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The style sheet of a dashboard. Everything that is fitted to the data is here, because an import replaces a dashboard but never a chart.
 *
 * @param scaleMaximums for the prefix of each kind of cell's metric name, the value that gets the darkest color
 * @param scaleExponent the opacity of a cell is its share of that value, to this power
 */
record DashboardStyle(Map<String, Double> scaleMaximums, double scaleExponent)
{
    private static final String BLUE = "#2F9BDB";
    private static final String GREEN = "#5AC189";
    private static final String PURPLE = "#A38FD6";
    private static final String ORANGE = "#F5B461";
    private static final String RED = "#E8707F";

    /**
     * The color of each series, by the name of its metric.
     */
    static final Map<String, String> SERIES_COLORS = Map.ofEntries(
            Map.entry("curve_rate", BLUE),
            Map.entry("total_active_users", BLUE),
            Map.entry("total_active_users_7", GREEN),
            Map.entry("total_active_users_28", PURPLE),
            Map.entry("stickiness", BLUE),
            Map.entry("total_retained_users", BLUE),
            Map.entry("total_new_users", GREEN),
            Map.entry("total_resurrected_users", PURPLE),
            Map.entry("total_churned_users", RED),
            Map.entry("total_new_amount", GREEN),
            Map.entry("total_reactivated_amount", PURPLE),
            Map.entry("total_expansion_amount", BLUE),
            Map.entry("total_contraction_amount", ORANGE),
            Map.entry("total_churned_amount", RED),
            Map.entry("total_closing_amount", BLUE),
            Map.entry("trailing_year_net_amount", BLUE),
            Map.entry("trailing_year_kept_amount", PURPLE),
            Map.entry("observed_curve", BLUE),
            Map.entry("forecast_curve", ORANGE));

    // The label and the member count precede offset 0, and nth-child counts from 1
    private static final int FIRST_CELL_POSITION = 3;

    static DashboardStyle fit(Connection connection, SourceProfile source)
            throws SQLException
    {
        Map<String, Double> maximums = new LinkedHashMap<>(Map.of("rate_", 1.0));
        try (Statement statement = connection.createStatement()) {
            for (Period period : source.maxOffsets().keySet()) {
                String view = source.qualifyView("retention_" + period.viewSuffix);
                maximums.put(CohortCharts.getCountPrefix(period), queryScaleMaximum(statement, view, "sum(cohort_size)"));
            }
            if (source.hasAmounts()) {
                String lifetimeValueSql = Metric.buildRatioSql("cumulative_amount", "cohort_size", "is_complete");
                maximums.put(CohortCharts.LIFETIME_VALUE_PREFIX, queryScaleMaximum(statement, source.qualifyView("retention_monthly"), lifetimeValueSql));
            }
        }
        // the square root keeps the low rates of events apart, and would blur the high rates of subscriptions
        return new DashboardStyle(maximums, source.isSubscription() ? 1 : 0.5);
    }

    String buildCss()
            throws IOException
    {
        StringBuilder css = new StringBuilder(Resources.toString(Resources.getResource(DashboardStyle.class, "dashboard.css"), UTF_8));
        scaleMaximums.forEach((prefix, maximum) -> css.append(buildScaleRule(prefix, maximum)));
        for (int offset = 0; offset <= CohortCharts.MAX_OFFSET; offset++) {
            css.append(buildOffsetRules(offset));
        }
        return css.toString();
    }

    // The title of a cell is its number
    private String buildScaleRule(String metricPrefix, double maximum)
    {
        return """
               td[aria-labelledby^="header-%s"] { background: rgb(47 155 219 / pow(max(0, attr(title type(<number>), 0)) / %s, %s)) !important; }
               """.formatted(metricPrefix, maximum, scaleExponent);
    }

    // The first rule labels the empty cells of a row that is over through offset. The second hides the column if it and all later ones are empty.
    private static String buildOffsetRules(int offset)
    {
        return """
               tr:has(> [aria-labelledby="header-last_offset"][title="%1$s"]) > .dt-is-null:nth-child(-n + %2$s)::after { content: "no data"; }
               [role="table"]:has(#header-last_offset):not(:has(td:nth-child(n + %2$s):not(.dt-is-null, :last-child))) :is(col, th, td):nth-child(%2$s) {
                   display: none;
               }
               """.formatted(offset, FIRST_CELL_POSITION + offset);
    }

    // A percentile, because the first cohort of an export often holds all earlier users
    private static double queryScaleMaximum(Statement statement, String view, String cellSql)
            throws SQLException
    {
        String sql = "SELECT approx_percentile(cell, 0.95) FROM (SELECT %s AS cell FROM %s WHERE period_offset <= %s GROUP BY cohort, period_offset)"
                .formatted(cellSql, view, CohortCharts.MAX_OFFSET);
        double maximum = SourceProfile.queryNumber(statement, sql);
        return maximum > 0 ? maximum : 1;
    }
}
