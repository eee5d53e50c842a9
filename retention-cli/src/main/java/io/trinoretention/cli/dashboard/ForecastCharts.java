package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Dataset.Column;
import io.trinoretention.cli.dashboard.Section.Row;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static io.trinoretention.cli.dashboard.Metric.RATE_FORMAT;

/**
 * The charts of {@code forecast_monthly}, which is one fit to all cohorts and segments.
 */
final class ForecastCharts
{
    private ForecastCharts() {}

    static List<Section> createSections(SourceProfile source)
    {
        List<Column> columns = new ArrayList<>(DatasetFactory.createCountColumns("period_offset"));
        Stream.of("observed_rate", "forecast_rate", "expected_periods", "holdout_error").forEach(name -> columns.add(new Column(name, "DOUBLE")));
        Dataset dataset = new Dataset("forecast_monthly", columns, source.qualifyView("forecast_monthly"));

        List<Metric> headlines = new ArrayList<>();
        for (int offset : List.of(12, 24, 60)) {
            String sql = "max(if(period_offset = %s, forecast_rate))".formatted(offset);
            headlines.add(new Metric("summary_rate_" + offset, "Left at month " + offset, sql, RATE_FORMAT));
        }
        headlines.add(new Metric("summary_months", "Expected months in 5 years", "max(if(period_offset = 59, expected_periods))", ".1f"));
        headlines.add(new Metric("summary_error", "Error on held-out months", "max(holdout_error)", RATE_FORMAT));
        List<Metric> curves = List.of(
                new Metric("observed_curve", "Observed", "max(observed_rate)", RATE_FORMAT),
                new Metric("forecast_curve", "Forecast", "max(forecast_rate)", RATE_FORMAT));
        Chart lines = Chart.createLines("Customers who stay without a break (no filter applies)", dataset, List.of("period_offset"), curves);
        return List.of(
                new Row(Chart.createTable("Forecast for a new customer (no filter applies)", Chart.SUMMARY_HEIGHT, dataset, List.of(), headlines)),
                new Row(lines.withOffsetAxis(Period.MONTH)));
    }
}
