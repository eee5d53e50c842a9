package io.trinoretention.cli.dashboard;

import java.util.ArrayList;
import java.util.List;

import static io.trinoretention.cli.dashboard.Metric.COUNT_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.RATE_FORMAT;
import static java.util.Locale.ENGLISH;

/**
 * The charts of a growth view.
 */
record GrowthCharts(SourceProfile source, Dataset dataset, Period period)
{
    /**
     * After a period without data, every active user would look new or resurrected.
     */
    static final String IS_COMPARABLE = "has_data AND previous_has_data";

    List<Chart> createActivityCharts()
    {
        List<Metric> counts = new ArrayList<>(List.of(createCount("active_users", "Active", "has_data")));
        if (period != Period.DAY) {
            return List.of(createActiveChart(counts));
        }
        counts.add(createCount("active_users_7", "Active in 7 days", "has_data"));
        counts.add(createCount("active_users_28", "Active in 28 days", "has_data"));
        Metric stickiness = new Metric("stickiness", "DAU/MAU", Metric.buildRatioSql("active_users", "active_users_28", "has_data"), RATE_FORMAT);
        return List.of(
                createActiveChart(counts),
                Chart.createLines("DAU/MAU: active in the day, of those active in 28 days", dataset, List.of("period"), List.of(stickiness))
                        .withTimeAxis(period));
    }

    Chart createGrowthChart()
    {
        List<Metric> metrics = List.of(
                createCount("retained_users", "Retained", IS_COMPARABLE),
                createCount("resurrected_users", "Resurrected", IS_COMPARABLE),
                createCount("new_users", "New", IS_COMPARABLE),
                new Metric("total_churned_users", "Churned", "-sum(if(%s, churned_users))".formatted(IS_COMPARABLE), COUNT_FORMAT));
        return Chart.createStackedBars("Growth, in %ss that are over".formatted(period.getUnit()), dataset, "period", metrics).withTimeAxis(period);
    }

    private Chart createActiveChart(List<Metric> metrics)
    {
        String title = "Active %s, in %ss that are over".formatted(source.getMemberLabel().toLowerCase(ENGLISH), period.getUnit());
        return Chart.createLines(title, dataset, List.of("period"), metrics).withTimeAxis(period);
    }

    private static Metric createCount(String column, String label, String condition)
    {
        return new Metric("total_" + column, label, "sum(if(%s, %s))".formatted(condition, column), COUNT_FORMAT);
    }
}
