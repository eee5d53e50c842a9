package io.trinoretention.plugin.query;

import io.trino.Session;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryRunner.MaterializedResultWithPlan;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.List;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.testing.QueryAssertions.assertEqualsIgnoreOrder;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Every execution plan returns the rows of plain SQL.
 */
final class TestExecution
        extends AbstractRetentionQueryTest
{
    private static final String EVENTS = "SELECT user_id, dt AS event_time FROM many_events";
    private static final String ARGUMENTS = "granularity => 'day', max_offset => 14";
    private static final String SELECT_COUNTS = "SELECT cohort, period_offset, cohort_size, retained FROM ";
    private static final String ACTIVITY_QUERY = SELECT_COUNTS + Form.ACTIVITY.formatCall(EVENTS, false, List.of(), ARGUMENTS);

    private MaterializedResult expected;

    // The table is large and never modified, so the tests of this class share it
    @BeforeAll
    void createEvents()
    {
        // the hash is a reproducible random number
        computeActual(
                """
                CREATE TABLE many_events WITH (format = 'PARQUET', partitioned_by = ARRAY['dt']) AS
                SELECT 'user-' || CAST(hash % 60000 AS varchar) AS user_id, CAST(date_add('day', hash / 60000 % 20, DATE '2024-02-20') AS varchar) AS dt
                FROM (
                    SELECT bitwise_right_shift(from_big_endian_64(xxhash64(to_big_endian_64(a * 1000 + b))), 1) AS hash
                    FROM UNNEST(sequence(1, 400)) x (a), UNNEST(sequence(1, 1000)) y (b))""");
        expected = computeActual(
                """
                WITH days AS (SELECT DISTINCT user_id, CAST(dt AS date) AS day FROM many_events),
                firsts AS (SELECT user_id, min(day) AS cohort FROM days GROUP BY 1)
                SELECT cohort, CAST(period_offset AS integer), count(*), count(days.day)
                FROM firsts
                CROSS JOIN UNNEST(sequence(0, 14)) t (period_offset)
                LEFT JOIN days ON days.user_id = firsts.user_id AND days.day = date_add('day', period_offset, cohort)
                WHERE date_add('day', period_offset, cohort) <= (SELECT max(day) FROM days)
                GROUP BY 1, 2""");
        assertThat(expected.getRowCount()).isEqualTo(195);
    }

    @Test
    void testEventsForm()
    {
        assertThat(query(SELECT_COUNTS + Form.EVENTS.formatCall(EVENTS, false, List.of(), ARGUMENTS))).result().matches(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "retention_shard(user_id)",
            "retention_shard(user_id, 7)",
            "event_time",
            "()",
            "user_id",
            "GROUPING SETS ((event_time), (), ())",
    })
    void testAnyGrouping(String grouping)
    {
        assertThat(query(formatGroupedQuery(grouping))).result().matches(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "SELECT activity FROM daily, UNNEST(ARRAY[1, 2])",
            "SELECT retention_merge(activity) AS activity FROM daily, UNNEST(ARRAY[1, 2]) GROUP BY shard",
            "SELECT retention_merge(DISTINCT activity) AS activity FROM daily",
            "SELECT DISTINCT retention_merge(activity) OVER (PARTITION BY shard ORDER BY dt ROWS 2 PRECEDING) AS activity FROM daily",
            "SELECT retention_activity(DISTINCT user_id, dt) AS activity FROM many_events GROUP BY retention_shard(user_id)",
    })
    void testMergedAndRepeatedValues(String source)
    {
        String sql =
                """
                WITH daily AS (SELECT retention_shard(user_id, 4) AS shard, dt, retention_activity(user_id, dt) AS activity FROM many_events GROUP BY 1, 2)
                %s TABLE(retention(TABLE(%s), 'day', 14))""".formatted(SELECT_COUNTS, source);
        assertThat(query(sql)).result().matches(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "SELECT retention_shard(user_id) AS shard, retention_activity(user_id, dt) AS activity FROM many_events GROUP BY 1",
            "SELECT retention_shard(user_id, 16) AS shard, user_id, dt AS event_time FROM many_events",
    })
    void testCountByShard(String source)
    {
        assertThat(query(formatShardedQuery(source))).result().matches(expected);
    }

    @Test
    void testOverlappingShards()
    {
        assertThat(query(formatShardedQuery("SELECT dt AS shard, user_id, dt AS event_time FROM many_events"))).failure()
                .hasErrorCode(INVALID_FUNCTION_ARGUMENT)
                .hasMessageContaining("The shards overlap");

        String mixedShardCounts =
                """
                SELECT retention_shard(user_id, 4) AS shard, retention_activity(user_id, dt) AS activity FROM many_events WHERE dt < '2024-03-01' GROUP BY 1
                UNION ALL
                SELECT retention_shard(user_id, 8), retention_activity(user_id, dt) FROM many_events WHERE dt >= '2024-03-01' GROUP BY 1""";
        assertThat(query(formatShardedQuery(mixedShardCounts))).failure()
                .hasErrorCode(INVALID_FUNCTION_ARGUMENT)
                .hasMessageContainingAll("The shards overlap", "retention_split");

        String split = "SELECT part.* FROM (%s) CROSS JOIN UNNEST(retention_split(activity, 24)) AS part (shard, activity)".formatted(mixedShardCounts);
        assertThat(query(formatShardedQuery(split))).result().matches(expected);
    }

    @Test
    void testShardsAreCountedOnEveryWorker()
    {
        String sql = SELECT_COUNTS + Form.SHARDS.formatCall(EVENTS, false, List.of(), ARGUMENTS);
        assertThat(getQueryStats(getQueryRunner().executeWithPlan(getSession(), sql)).getOperatorSummaries())
                .filteredOn(operator -> operator.getOperatorType().equals("TableFunctionOperator") && operator.getInputPositions() == 256)
                .singleElement()
                .satisfies(operator -> assertThat(operator.getTotalDrivers()).isGreaterThanOrEqualTo(3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"retention", "growth", "members"})
    void testEveryFunctionWithSpillAndRetry(String function)
    {
        String events = "SELECT user_id, dt AS event_time, length(user_id) * 0.1 AS amount FROM many_events WHERE user_id LIKE '%7'";
        String arguments = function.equals("growth")
                ? "granularity => 'day', windows => ARRAY[7]"
                : ARGUMENTS + ", amount => DESCRIPTOR(amount), as_of => DATE '2024-03-09'";
        MaterializedResult eventsResult = computeActual("SELECT * FROM " + Form.EVENTS.formatCall(function, events, false, List.of(), arguments));
        assertThat(eventsResult).isNotEmpty();
        String shardedQuery = "SELECT * FROM " + Form.SHARDS.formatCall(function, events, false, List.of(), arguments);
        for (Session session : List.of(sessionWithProperty("spill_enabled", "true"), sessionWithTaskFailures())) {
            assertEqualsIgnoreOrder(computeActual(session, shardedQuery), eventsResult);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"256MB", "64kB"})
    void testSpilling(String unspillLimit)
    {
        Session session = Session.builder(sessionWithProperty("spill_enabled", "true"))
                .setSystemProperty("aggregation_operator_unspill_memory_limit", unspillLimit)
                .build();
        MaterializedResultWithPlan result = getQueryRunner().executeWithPlan(session, ACTIVITY_QUERY);

        assertEqualsIgnoreOrder(result.result(), expected);
        assertThat(getQueryStats(result).getSpilledDataSize().toBytes()).isPositive();
    }

    @Test
    void testIntermediateAggregation()
    {
        Session session = sessionWithProperty("enable_intermediate_aggregations", "true");
        String sql = formatGroupedQuery("()");

        assertThat(computeScalar(session, "EXPLAIN " + sql)).asString().contains("INTERMEDIATE");
        assertThat(query(session, sql)).result().matches(expected);
        assertThat(query(session, ACTIVITY_QUERY)).result().matches(expected);
    }

    @Test
    void testWithoutPartialAggregation()
    {
        assertThat(query(sessionWithProperty("prefer_partial_aggregation", "false"), ACTIVITY_QUERY)).result().matches(expected);
    }

    @Test
    void testFailedTasksAreRetried()
    {
        MaterializedResultWithPlan result = getQueryRunner().executeWithPlan(sessionWithTaskFailures(), ACTIVITY_QUERY);

        assertEqualsIgnoreOrder(result.result(), expected);
        assertThat(getQueryStats(result).getFailedTasks()).isGreaterThanOrEqualTo(3);
    }

    private static String formatGroupedQuery(String grouping)
    {
        return SELECT_COUNTS + Form.ACTIVITY.formatCall("retention", EVENTS, false, List.of(), ARGUMENTS, grouping);
    }

    private static String formatShardedQuery(String source)
    {
        return SELECT_COUNTS + "TABLE(merge_shards(TABLE(SELECT * FROM TABLE(retention_by_shard(TABLE(%s) PARTITION BY shard, 'day', 14)))))".formatted(source);
    }
}
