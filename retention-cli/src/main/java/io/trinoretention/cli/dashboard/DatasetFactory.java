package io.trinoretention.cli.dashboard;

import io.trinoretention.cli.dashboard.Dataset.Column;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static io.trinoretention.cli.dashboard.Dataset.DATE_TYPE;
import static io.trinoretention.cli.dashboard.SqlFragments.escapeMarkup;

/**
 * Creates the datasets over the retention, growth and revenue views, and those that list the values of filters.
 */
record DatasetFactory(SourceProfile source)
{
    static final String START_EVENT = "start_event";
    static final String RETURN_EVENT = "return_event";
    static final String FEATURE = "feature_event";
    static final String ANY_EVENT = "(any)";
    /**
     * The cohort as text, since Superset's drill compares the cell's text with the column.
     */
    static final String COHORT_LABEL = "cohort_label";
    static final String PERIOD_LABEL = "period_label";

    Dataset createRetention(Period period)
    {
        List<Column> amounts = source.hasAmounts() ? createAmountColumns("amount", "cumulative_amount", "initial_amount", "kept_amount") : List.of();
        String view = "retention_" + period.viewSuffix;
        return new Dataset(view, createCohortColumns(period, amounts), joinCohortGaps(view, period));
    }

    /**
     * A filter on a bare name prunes the store's files, so the names are escaped only if one needs it.
     */
    Dataset createEventPairs(Period period)
    {
        List<Column> columns = new ArrayList<>();
        for (String name : List.of(START_EVENT, RETURN_EVENT)) {
            columns.add(new Column(name, "VARCHAR", formatEventName(name)));
        }
        columns.addAll(createCohortColumns(period, List.of()));
        String view = "event_retention_" + period.viewSuffix;
        return new Dataset(view, columns, joinCohortGaps(view, period));
    }

    Dataset createFeatures(Period period)
    {
        List<Column> columns = createCohortColumns(period, List.of());
        columns.addFirst(new Column(FEATURE, "Feature", "VARCHAR", formatEventName(START_EVENT)));
        String relation = joinCohortGaps("event_retention_" + period.viewSuffix, period);
        return new Dataset("features_" + period.viewSuffix, columns, relation + "\nWHERE start_event = return_event AND start_event <> '(any)'");
    }

    Dataset createGrowth(Period period)
    {
        List<Column> columns = createPeriodColumns(period);
        columns.addAll(createCountColumns("active_users", "new_users", "retained_users", "resurrected_users", "churned_users"));
        if (period == Period.DAY) {
            columns.addAll(createCountColumns("active_users_7", "active_users_28"));
        }
        columns.addAll(List.of(new Column("is_complete", "BOOLEAN"), createDataFlag("has_data", 0), createDataFlag("previous_has_data", 1)));
        String view = "growth_" + period.viewSuffix;
        return new Dataset(view, columns, joinGaps(view, period, "period"));
    }

    Dataset createRevenue()
    {
        List<Column> columns = createPeriodColumns(Period.MONTH);
        columns.add(new Column(PERIOD_LABEL, "Month", "VARCHAR", formatPeriod("period", Period.MONTH)));
        columns.addAll(createAmountColumns("opening_amount", "new_amount", "reactivated_amount", "expansion_amount", "contraction_amount"));
        columns.addAll(createAmountColumns("churned_amount", "closing_amount", "year_ago_amount", "year_net_amount", "year_kept_amount"));
        columns.add(new Column("is_complete", "BOOLEAN"));
        columns.addAll(List.of(createDataFlag("has_data", 0), createDataFlag("previous_has_data", 1), createDataFlag("year_ago_has_data", 12)));
        return new Dataset("revenue_monthly", columns, joinGaps("revenue_monthly", Period.MONTH, "period"));
    }

    Dataset createSegmentValues()
    {
        return new Dataset("segment_values", createSegmentColumns(), source.qualifyView("retention_monthly"));
    }

    Dataset createEventNames()
    {
        List<Column> columns = Stream.of(START_EVENT, RETURN_EVENT)
                .map(name -> new Column(name, "VARCHAR", formatEventName("event_name")))
                .toList();
        return new Dataset("event_names", columns, "(SELECT event_name FROM %s UNION ALL SELECT '(any)') AS names".formatted(source.qualifyView("events")));
    }

    Dataset createFeatureNames()
    {
        return new Dataset("feature_names", List.of(new Column(FEATURE, "VARCHAR", formatEventName("event_name"))), source.qualifyView("events"));
    }

    static List<Column> createCountColumns(String... names)
    {
        return Stream.of(names)
                .map(name -> new Column(name, "BIGINT"))
                .toList();
    }

    private static List<Column> createAmountColumns(String... names)
    {
        return Stream.of(names)
                .map(name -> new Column(name, "DECIMAL"))
                .toList();
    }

    private String formatEventName(String column)
    {
        return source.hasMarkupInEventNames() ? escapeMarkup(column) : column;
    }

    // A drill shows the columns in this order
    private List<Column> createCohortColumns(Period period, List<Column> amounts)
    {
        List<Column> columns = new ArrayList<>(List.of(new Column(COHORT_LABEL, "Cohort", "VARCHAR", formatPeriod("cohort", period))));
        columns.addAll(createSegmentColumns());
        columns.addAll(createCountColumns("period_offset", "cohort_size", "retained"));
        columns.addAll(amounts);
        columns.addAll(List.of(new Column("is_complete", "BOOLEAN"), createDataFlag("has_data", 0)));
        columns.addAll(createDateColumns("cohort", period));
        return columns;
    }

    private List<Column> createPeriodColumns(Period period)
    {
        List<Column> columns = new ArrayList<>(createDateColumns("period", period));
        columns.addAll(createSegmentColumns());
        return columns;
    }

    private static List<Column> createDateColumns(String dateColumn, Period period)
    {
        String lastDaySql = "date_add('day', -1, date_add('%s', 1, %s))".formatted(period.getUnit(), dateColumn);
        return List.of(new Column(dateColumn, DATE_TYPE), new Column(dateColumn + "_last_day", DATE_TYPE, lastDaySql));
    }

    private List<Column> createSegmentColumns()
    {
        return source.segments().entrySet().stream()
                .map(segment -> new Column(segment.getKey(), "VARCHAR", SqlFragments.formatSegment(segment.getKey(), segment.getValue())))
                .toList();
    }

    private static String formatPeriod(String dateColumn, Period period)
    {
        String pattern = period == Period.MONTH ? "yyyy-MM" : "yyyy-MM-dd";
        return "substr(CAST(%s AS varchar), 1, %s)".formatted(dateColumn, pattern.length());
    }

    /**
     * Returns a column that tells whether the period {@code lag} periods before the row's has data.
     */
    private Column createDataFlag(String name, int lag)
    {
        return new Column(name, "BOOLEAN", source.isSubscription() ? "true" : "NOT coalesce(contains(gaps.gap_lags, %s), false)".formatted(lag));
    }

    private String joinCohortGaps(String view, Period period)
    {
        return joinGaps(view, period, "date_add('%s', period_offset, cohort)".formatted(period.getUnit()));
    }

    /**
     * Adds {@code gap_lags}: those of the lags 0, 1 and 12 at which a period has no data, because at least half of its days are gaps.
     */
    private String joinGaps(String view, Period period, String periodStartSql)
    {
        if (source.isSubscription()) {
            return source.qualifyView(view);
        }
        String firstDaysSql = switch (period) {
            case DAY -> "ARRAY[day]";
            // a week can start on any day
            case WEEK -> "sequence(date_add('day', -6, day), day)";
            case MONTH -> "ARRAY[date_trunc('month', day)]";
        };
        return """
               %1$s
               LEFT JOIN (
                   SELECT date_add('%2$s', gap_lag, first_day) AS gap_period, array_agg(gap_lag) AS gap_lags
                   FROM (
                       SELECT first_day
                       FROM %3$s CROSS JOIN UNNEST(%4$s) AS periods (first_day)
                       GROUP BY first_day
                       HAVING 2 * count(*) >= date_diff('day', first_day, date_add('%2$s', 1, first_day))) AS empty_periods
                   CROSS JOIN (VALUES 0, 1, 12) AS lags (gap_lag)
                   GROUP BY 1) AS gaps
               ON gaps.gap_period = %5$s""".formatted(source.qualifyView(view), period.getUnit(), source.qualifyView("gaps"), firstDaysSql, periodStartSql);
    }
}
