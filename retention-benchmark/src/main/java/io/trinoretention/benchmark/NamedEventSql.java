package io.trinoretention.benchmark;

import io.trinoretention.launcher.sample.EventGenerator;

import java.util.List;
import java.util.Optional;

/**
 * The questions about named events, in plain SQL for Trino. They avoid BETWEEN in a lambda that captures a column, on which Trino 483 fails.
 */
final class NamedEventSql
{
    static final InputColumns INPUT = InputColumns.of(Dataset.NAMED_EVENTS);
    static final int LAST_PERIOD = Dataset.NAMED_EVENTS.getDayCount() - 1;
    // 29%, 5% and 3% of all events
    static final String COMMON = Dataset.getEventName(1);
    static final String RARE = Dataset.getEventName(5);
    static final String RAREST = Dataset.getEventName(8);
    static final String SUM_COHORTS = "SELECT segment, period_offset, sum(cohort_size), sum(retained) FROM (%s) GROUP BY 1, 2";

    private static final String EVENTS_WITH_PERIOD = "SELECT uuid_id, event_name, date_diff('day', DATE '%s', CAST(dt AS date)) AS period FROM %s"
            .formatted(EventGenerator.FIRST_DAY, INPUT.table());

    private NamedEventSql() {}

    static String buildPairQuery(String startEvent, String returnEvent)
    {
        if (startEvent.equals(returnEvent)) {
            String events = "(SELECT * FROM %s WHERE event_name = '%s')".formatted(INPUT.table(), startEvent);
            return new BitMaskSql(INPUT.withTable(events), Variant.DAILY).buildTrinoQuery();
        }
        BitMaskSql baseline = new BitMaskSql(INPUT, Variant.START_AND_RETURN);
        String users = "SELECT %s, min(if(event_name = '%s', period)) AS first_period FROM events WHERE event_name IN ('%2$s', '%3$s') GROUP BY uuid_id"
                .formatted(baseline.buildWordAggregates(" AND event_name = '%s'".formatted(returnEvent)), startEvent, returnEvent);
        return baseline.buildTrinoQuery(users);
    }

    static String buildFeaturesQuery()
    {
        BitMaskSql baseline = new BitMaskSql(INPUT, Variant.SEGMENTS_8);
        String users = "SELECT %s, event_name AS segment FROM events GROUP BY uuid_id, event_name".formatted(baseline.buildWordAggregates(""));
        return SUM_COHORTS.formatted(baseline.buildTrinoQuery(users));
    }

    /**
     * @param roleEvent the start and return event, or empty for any event
     */
    static String buildBehaviorQuery(Optional<String> roleEvent)
    {
        String filter = buildBehaviorFilter(roleEvent);
        String hasRole = roleEvent.map("event_name = '%s'"::formatted).orElse("true");
        BitMaskSql baseline = new BitMaskSql(INPUT, Variant.SEGMENTS_8);
        String users =
                """
                SELECT low_word, high_word,
                    if(start_period + 6 < %s,
                        coalesce(cardinality(filter(periods, day -> day >= start_period AND day < start_period + 7)), 0) >= 2) AS segment
                FROM (
                    SELECT %s, min(if(%s, period)) AS start_period, array_agg(period) FILTER (WHERE event_name = '%s') AS periods
                    FROM events %s GROUP BY uuid_id)
                WHERE start_period IS NOT NULL
                """.formatted(LAST_PERIOD, baseline.buildWordAggregates(" AND " + hasRole), hasRole, RARE, filter);
        return baseline.buildTrinoQuery(users);
    }

    static String buildBehaviorFilter(Optional<String> roleEvent)
    {
        return roleEvent.map(event -> "WHERE event_name IN ('%s', '%s')".formatted(event, RARE)).orElse("");
    }

    static List<BenchmarkQuery> createPredictorsBaselines()
    {
        String byJoin =
                """
                SELECT event_name, count(*) AS event_count, is_retained
                FROM (%1$s)
                JOIN (
                    SELECT uuid_id, first_period, any_match(periods, day -> day >= first_period + 28 AND day <= first_period + 34) AS is_retained
                    FROM (SELECT uuid_id, min(period) AS first_period, array_agg(period) AS periods FROM (%1$s) GROUP BY uuid_id)
                    WHERE first_period + 34 < %2$s) USING (uuid_id)
                WHERE period - first_period < 7
                GROUP BY GROUPING SETS ((uuid_id, is_retained, event_name), (uuid_id, is_retained))
                """.formatted(EVENTS_WITH_PERIOD, LAST_PERIOD);
        String byArrays =
                """
                SELECT event_name, cardinality(filter(early_names, name -> event_name IS NULL OR name = event_name)) AS event_count, is_retained
                FROM (
                    SELECT
                        transform(filter(events, event -> event[1] - first_period < 7), event -> event[2]) AS early_names,
                        any_match(events, event -> event[1] >= first_period + 28 AND event[1] <= first_period + 34) AS is_retained
                    FROM (SELECT min(period) AS first_period, array_agg(ROW(period, event_name)) AS events FROM (%s) GROUP BY uuid_id)
                    WHERE first_period + 34 < %s)
                CROSS JOIN UNNEST(array_distinct(early_names) || ARRAY[CAST(NULL AS varchar)]) AS names (event_name)
                """.formatted(EVENTS_WITH_PERIOD, LAST_PERIOD);
        String totals =
                """
                SELECT coalesce(event_name, '(any)'), min_count, sum(users), sum(if(is_retained, users, 0))
                FROM (SELECT event_name, least(event_count, 10) AS event_count, is_retained, count(*) AS users FROM (%s) GROUP BY 1, 2, 3)
                JOIN (VALUES 1, 2, 3, 5, 10) AS thresholds (min_count) ON event_count >= min_count
                GROUP BY 1, 2
                """;
        return List.of(
                new BenchmarkQuery(BenchmarkQuery.Category.OPTIMIZED, "SQL, join", totals.formatted(byJoin)),
                new BenchmarkQuery(BenchmarkQuery.Category.OPTIMIZED, "SQL, arrays", totals.formatted(byArrays)));
    }
}
