package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Dataset.Column;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.trinoretention.cli.dashboard.Metric.COUNT_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.RATE_FORMAT;
import static io.trinoretention.cli.dashboard.Metric.buildRatioSql;

/**
 * The rows of the view {@code predictors} with the highest correlation.
 */
final class PredictorTable
{
    private static final int ROW_COUNT = 15;
    private static final int HEIGHT = 60;
    private static final String DIFFERENCE_FORMAT = "+.1%";

    private PredictorTable() {}

    static Chart create(SourceProfile source)
    {
        List<Column> columns = new ArrayList<>(List.of(
                new Column("event_name", "Event", "VARCHAR", SqlFragments.escapeMarkup("event_name")),
                new Column("min_count", "At least, times", "BIGINT", "min_count")));
        columns.addAll(DatasetFactory.createCountColumns("users_with", "retained_with", "users_without", "retained_without"));
        Stream.of("lift", "correlation", "difference_low", "difference_high").forEach(name -> columns.add(new Column(name, "DOUBLE")));
        Dataset dataset = new Dataset("predictors", columns, source.qualifyView("predictors"));

        String rateWith = buildRatioSql("retained_with", "users_with", "true");
        String rateWithout = buildRatioSql("retained_without", "users_without", "true");
        Metric correlation = new Metric("top_correlation", "Correlation", "max(correlation)", ".2f");
        List<Metric> metrics = List.of(
                new Metric("top_users", "Users who did", "sum(users_with)", COUNT_FORMAT),
                new Metric("top_rate_with", "Retained of those", rateWith, RATE_FORMAT),
                new Metric("top_rate_without", "Retained of the others", rateWithout, RATE_FORMAT),
                new Metric("top_difference", "Difference", rateWith + " - " + rateWithout, DIFFERENCE_FORMAT),
                new Metric("top_difference_low", "95% interval from", "max(difference_low)", DIFFERENCE_FORMAT),
                new Metric("top_difference_high", "95% interval to", "max(difference_high)", DIFFERENCE_FORMAT),
                new Metric("top_lift", "Lift", "max(lift)", ".1f"),
                correlation);
        String title = "Top predictors, not causes: events of days 0 to 6, and a return on days 28 to 34 (no filter applies)";
        return Chart.createTable(title, HEIGHT, dataset, List.of("event_name", "min_count"), metrics)
                .withSortMetric(correlation)
                .withSettings(Map.of("row_limit", ROW_COUNT));
    }
}
