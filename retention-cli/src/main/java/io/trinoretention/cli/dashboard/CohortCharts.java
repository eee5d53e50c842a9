package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Chart.Clause;
import io.trinoretention.cli.dashboard.Section.Tab;
import io.trinoretention.cli.dashboard.Section.Tabs;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

import static io.trinoretention.cli.dashboard.DatasetFactory.COHORT_LABEL;
import static io.trinoretention.cli.dashboard.DatasetFactory.FEATURE;
import static io.trinoretention.cli.dashboard.DatasetFactory.RETURN_EVENT;
import static io.trinoretention.cli.dashboard.DatasetFactory.START_EVENT;
import static io.trinoretention.cli.dashboard.Metric.AMOUNT_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.COUNT_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.RATE_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.TEXT_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.buildRatioSql;
import static java.util.Locale.ENGLISH;

/**
 * The charts of a dataset that has a row for each cohort and offset. Every rate is a ratio of sums over the periods that are over and have data.
 *
 * @param subject what is retained, as the start of the titles
 */
record CohortCharts(SourceProfile source, Dataset dataset, Period period, String subject)
{
    static final int MAX_OFFSET = 30;
    static final String LIFETIME_VALUE_PREFIX = "ltv_";

    private static final String IS_OBSERVED = "is_complete AND has_data";
    private static final String CELL_RATE_FORMAT = ".0%";
    private static final int GRID_HEIGHT = 66;
    private static final Metric NEWEST_COHORT = new Metric("newest_cohort", "Newest cohort", "max(cohort)", TEXT_FORMAT);
    /**
     * The style sheet hides this column. It tells an empty cell without data from one whose period is not over.
     */
    private static final Metric LAST_OFFSET = new Metric(
            "last_offset",
            "Last complete offset",
            "least(coalesce(max(if(is_complete, period_offset)), -1), %s)".formatted(MAX_OFFSET),
            "d");

    static String getCountPrefix(Period period)
    {
        return "retained_%s_".formatted(period.getUnit());
    }

    /**
     * It reads the same rows as the heat map, so both count the same users under any date filter.
     */
    Chart createSummary()
    {
        List<Metric> metrics = new ArrayList<>(List.of(
                new Metric("summary_first_day", "Cohorts from", "CAST(min(cohort) AS varchar)", TEXT_FORMAT),
                new Metric("summary_last_day", "Through", "CAST(max(cohort_last_day) AS varchar)", TEXT_FORMAT),
                createMemberCount()));
        for (int offset : period.headlineOffsets) {
            if (offset <= source.maxOffsets().get(period)) {
                String label = "%s %s retention".formatted(period.label, offset);
                metrics.add(new Metric("summary_rate_" + offset, label, buildRateSql(buildCellCondition(offset)), RATE_FORMAT));
            }
        }
        String title = "%s of all cohorts below: the whole %ss within the dates".formatted(subject, period.getUnit());
        return requireOnePair(Chart.createTable(title, Chart.SUMMARY_HEIGHT, dataset, List.of(), metrics));
    }

    Tabs createHeatMaps()
    {
        String title = "%s by %s, in %s (blank until the %2$s is over)";
        String members = source.getMemberLabel().toLowerCase(ENGLISH);
        List<Metric> counts = createCells(getCountPrefix(period), COUNT_FORMAT, "sum(if(%s, retained))"::formatted);
        return new Tabs(
                new Tab("Percent", createCohortGrid(title.formatted(subject, period.getUnit(), "percent"), createRateCells())),
                new Tab(source.getMemberLabel(), createCohortGrid(title.formatted(subject, period.getUnit(), members), counts)));
    }

    Tabs createRevenueGrids()
    {
        List<Metric> values = createCells(LIFETIME_VALUE_PREFIX, AMOUNT_FORMAT, condition -> buildRatioSql("cumulative_amount", "cohort_size", condition));
        return new Tabs(
                new Tab("Net retention", createCohortGrid("Net revenue retention of each cohort", createRevenueRateCells("rate_net_", "amount"))),
                new Tab("Gross retention", createCohortGrid("Gross revenue retention of each cohort", createRevenueRateCells("rate_gross_", "kept_amount"))),
                new Tab("Lifetime value", createCohortGrid("Lifetime value of a member of each cohort", values)));
    }

    Chart createFeatureGrid()
    {
        String title = "Features side by side: of those who first used one, how many used it again, by " + period.getUnit();
        return createGrid(title, FEATURE, createRateCells()).withSortMetric(createMemberCount());
    }

    Chart createOverallCurve()
    {
        return createCurves("%s of all cohorts together, by %s".formatted(subject, period.getUnit()), List.of("period_offset"))
                .withSettings(Map.of("area", true, "opacity", 0.12));
    }

    Chart createCurvesBy(String column)
    {
        String columnLabel = column.equals(FEATURE) ? "feature" : column;
        String title = "%s by %s and %s (the %s largest)".formatted(subject, columnLabel, period.getUnit(), Chart.MAX_SERIES_COUNT);
        return createCurves(title, List.of("period_offset", column))
                .withSortMetric(createMemberCount())
                .withSettings(Map.of("limit", Chart.MAX_SERIES_COUNT));
    }

    private Chart createCurves(String title, List<String> dimensions)
    {
        Metric rate = new Metric("curve_rate", "Retention", buildRateSql("true"), RATE_FORMAT);
        return requireOnePair(Chart.createLines(title, dataset, dimensions, List.of(rate)))
                .withOffsetAxis(period)
                .withCondition(Clause.WHERE, IS_OBSERVED);
    }

    private Chart createCohortGrid(String title, List<Metric> cells)
    {
        return requireOnePair(createGrid(title, COHORT_LABEL, cells)).withSortMetric(NEWEST_COHORT);
    }

    private Chart createGrid(String title, String dimension, List<Metric> cells)
    {
        List<Metric> metrics = new ArrayList<>(cells);
        metrics.addFirst(createMemberCount());
        metrics.add(LAST_OFFSET);
        return Chart.createTable(title, GRID_HEIGHT, dataset, List.of(dimension), metrics);
    }

    /**
     * A sum over several pairs counts users repeatedly, so a chart that is opened without the event filters is empty.
     */
    private Chart requireOnePair(Chart chart)
    {
        if (!dataset.hasColumn(START_EVENT) || source.segments().containsKey(START_EVENT)) {
            return chart;
        }
        return chart.withCondition(Clause.HAVING, "min(%1$s) = max(%1$s) AND min(%2$s) = max(%2$s)".formatted(START_EVENT, RETURN_EVENT));
    }

    private Metric createMemberCount()
    {
        return new Metric("member_count", source.getMemberLabel(), "sum(if(period_offset = 0, cohort_size))", COUNT_FORMAT);
    }

    private List<Metric> createRateCells()
    {
        return createCells("rate_", CELL_RATE_FORMAT, CohortCharts::buildRateSql);
    }

    // The denominator is the amount at offset 0, so that period must have data too
    private List<Metric> createRevenueRateCells(String prefix, String column)
    {
        return createCells(prefix, CELL_RATE_FORMAT, condition ->
                "if(bool_or(period_offset = 0 AND has_data), %s)".formatted(buildRatioSql(column, "initial_amount", condition)));
    }

    /**
     * @param sqlBuilder maps the condition that selects a cell's rows to its aggregate
     */
    private List<Metric> createCells(String prefix, String format, UnaryOperator<String> sqlBuilder)
    {
        return IntStream.rangeClosed(0, Math.min(source.maxOffsets().get(period), MAX_OFFSET))
                .mapToObj(offset -> new Metric(prefix + offset, period.label + " " + offset, sqlBuilder.apply(buildCellCondition(offset)), format))
                .toList();
    }

    private static String buildCellCondition(int offset)
    {
        return "period_offset = %s AND %s".formatted(offset, IS_OBSERVED);
    }

    private static String buildRateSql(String condition)
    {
        return "sum(if(%1$s, retained)) * 1e0 / sum(if(%1$s, cohort_size))".formatted(condition);
    }
}
