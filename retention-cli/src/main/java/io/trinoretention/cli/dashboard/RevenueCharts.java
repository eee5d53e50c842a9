package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Chart.Clause;
import io.trinoretention.cli.dashboard.Section.Row;

import java.util.ArrayList;
import java.util.List;

import static io.trinoretention.cli.dashboard.GrowthCharts.IS_COMPARABLE;
import static io.trinoretention.cli.dashboard.Metric.AMOUNT_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.RATE_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.TEXT_FORMAT;

/**
 * The charts of {@code revenue_monthly}: the bridge, and the trailing net and gross retention.
 */
record RevenueCharts(SourceProfile source, Dataset dataset)
{
    private static final int TABLE_HEIGHT = 50;
    private static final List<String> AXIS = List.of("period");
    private static final List<Metric> MOVEMENTS = List.of(
            createAmount("new_amount", "New", "", IS_COMPARABLE),
            createAmount("reactivated_amount", "Reactivated", "", IS_COMPARABLE),
            createAmount("expansion_amount", "Expansion", "", IS_COMPARABLE),
            createAmount("contraction_amount", "Contraction", "-", IS_COMPARABLE),
            createAmount("churned_amount", "Churned", "-", IS_COMPARABLE));
    private static final Metric OPENING = createAmount("opening_amount", "Opening", "", "previous_has_data");
    private static final Metric CLOSING = createAmount("closing_amount", "Closing", "", "has_data");
    private static final List<Metric> TRAILING_RATES = List.of(createTrailingRate("year_net_amount", "NRR"), createTrailingRate("year_kept_amount", "GRR"));

    List<Section> createSections()
    {
        String subject = source.isSubscription() ? "MRR" : "Revenue";
        Chart bridge = Chart.createStackedBars(subject + " bridge: the changes of each month", dataset, "period", MOVEMENTS);
        Chart level = Chart.createLines(subject + " of each month", dataset, AXIS, List.of(CLOSING));
        Chart trailing = Chart.createLines("Trailing 12-month net and gross revenue retention (from month 13)", dataset, AXIS, TRAILING_RATES);
        return List.of(
                new Row(bridge.withTimeAxis(Period.MONTH)),
                new Row(level.withTimeAxis(Period.MONTH), trailing.withTimeAxis(Period.MONTH)),
                new Row(createBridgeTable(subject)));
    }

    private Chart createBridgeTable(String subject)
    {
        List<Metric> metrics = new ArrayList<>(MOVEMENTS);
        metrics.addFirst(OPENING);
        metrics.add(CLOSING);
        metrics.addAll(TRAILING_RATES);
        return Chart.createTable(subject + " bridge, in numbers", TABLE_HEIGHT, dataset, List.of(DatasetFactory.PERIOD_LABEL), metrics)
                .withSortMetric(new Metric("newest_period", "Newest month", "max(period)", TEXT_FORMAT))
                .withCondition(Clause.WHERE, "is_complete");
    }

    private static Metric createAmount(String column, String label, String sign, String condition)
    {
        return new Metric("total_" + column, label, "CAST(%ssum(if(%s, %s)) AS double)".formatted(sign, condition, column), AMOUNT_FORMAT);
    }

    private static Metric createTrailingRate(String column, String label)
    {
        return new Metric("trailing_" + column, label, Metric.buildRatioSql(column, "year_ago_amount", "has_data AND year_ago_has_data"), RATE_FORMAT);
    }
}
