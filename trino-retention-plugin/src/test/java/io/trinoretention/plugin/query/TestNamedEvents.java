package io.trinoretention.plugin.query;

import io.trinoretention.plugin.error.RetentionErrorCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.util.List;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * The functions' arguments for named events, {@code predictors} and {@code retention_only}.
 */
final class TestNamedEvents
        extends AbstractRetentionQueryTest
{
    private static final String EVENTS =
            """
            SELECT * FROM (VALUES
                ('ann', '2024-03-01', 'sign_up'), ('ann', '2024-03-01', 'invite'), ('ann', '2024-03-01', 'invite'), ('ann', '2024-03-03', 'buy'),
                ('bob', '2024-03-01', 'sign_up'), ('bob', '2024-03-02', 'invite'), ('bob', '2024-03-03', 'invite'),
                ('cyd', '2024-03-04', 'sign_up'), ('cyd', '2024-03-04', 'invite'), ('cyd', '2024-03-04', 'invite'),
                ('dan', '2024-03-05', NULL), (NULL, '2024-03-09', 'buy')) AS t (user_id, event_time, event_name)""";
    private static final String DAILY = "granularity => 'day', max_offset => 2, ";
    private static final String BEHAVIOR = "behavior_event => 'invite', behavior_days => 2, behavior_count => 2";

    // 20,000 users. Whoever invites is retained with a probability of 60%, and the others with 30%. The other names are independent of that.
    private static final String PLANTED_EVENTS =
            """
            WITH users AS (
                SELECT user_id, DATE '2024-01-01' + user_id % 20 * INTERVAL '1' DAY AS start_day,
                    transform(sequence(0, 3), draw -> abs(from_big_endian_64(xxhash64(to_big_endian_64(user_id * 4 + draw))) % 100)) AS draws
                FROM UNNEST(sequence(0, 99)) AS a (high) CROSS JOIN UNNEST(sequence(0, 199)) AS b (low) CROSS JOIN LATERAL (SELECT high * 200 + low AS user_id))
            SELECT user_id, start_day + day * INTERVAL '1' DAY AS event_time, event_name
            FROM users CROSS JOIN UNNEST(
                ARRAY['sign_up', 'invite', 'search', 'rate', 'open', 'open'],
                ARRAY[0, 2, 3, 6, 30, 60],
                ARRAY[true, draws[1] < 25, draws[2] < 50, draws[3] < 10, draws[4] < if(draws[1] < 25, 60, 30), true]) AS e (event_name, day, happens)
            WHERE happens""";

    @ParameterizedTest
    @EnumSource(Form.class)
    void testNewestDayIsThatOfAnyName(Form form)
    {
        String call = form.formatCall(EVENTS, false, List.of(), DAILY + "start_events => ARRAY['sign_up'], return_events => ARRAY['buy']");
        assertThat(computeLines("SELECT cohort, period_offset, cohort_size, retained, is_complete FROM " + call)).containsExactly(
                "2024-03-01 0 2 0 true",
                "2024-03-01 1 2 0 true",
                "2024-03-01 2 2 1 true",
                "2024-03-04 0 1 0 true",
                "2024-03-04 1 1 0 false");
    }

    @ParameterizedTest
    @EnumSource(Form.class)
    void testBehaviorIsNullUntilItsDaysAreOver(Form form)
    {
        String call = form.formatCall(EVENTS, false, List.of(), DAILY + "start_events => ARRAY['sign_up'], " + BEHAVIOR);
        assertThat(computeLines("SELECT cohort, did_behavior, cohort_size FROM %s WHERE period_offset = 0".formatted(call)))
                .containsExactly("2024-03-01 false 1", "2024-03-01 true 1", "2024-03-04 null 1");
    }

    @Test
    void testMembersByShardWithBehavior()
    {
        String arguments = DAILY + "start_events => ARRAY['sign_up'], " + BEHAVIOR;
        String call = Form.SHARDS.formatCall("members", EVENTS, false, List.of(), arguments + ", as_of => DATE '2024-03-05'");
        assertThat(computeLines("SELECT start_day, did_behavior FROM " + call)).containsExactly("2024-03-01 false", "2024-03-01 true", "2024-03-04 true");
        assertInvalidCall(Form.SHARDS.formatCall("members", EVENTS, false, List.of(), arguments), "members_by_shard needs as_of");
    }

    @Test
    void testEventNameIsReadOnlyWithItsArguments()
    {
        String events = "SELECT 1 AS user_id, '2024-03-01' AS event_time, 7 AS event_name";
        assertThat(computeLines("SELECT retained FROM " + Form.EVENTS.formatCall(events, false, List.of(), DAILY + "mode => 'on'"))).containsExactly("1");
        assertInvalidCall(Form.EVENTS.formatCall(events, false, List.of(), DAILY + BEHAVIOR), "event_name must be text, but is integer");
    }

    @Test
    void testPredictorsFindOnlyThePlantedEffect()
    {
        String arguments = "observation_days => 7, outcome_start_day => 28, outcome_end_day => 34";
        String call = Form.SHARDS.formatCall("predictors", PLANTED_EVENTS, false, List.of(), arguments);
        assertThat(computeLines(
                """
                SELECT event_name, users_with + users_without, lift BETWEEN 1.9 AND 2.1, abs(correlation) < 0.02,
                    0 BETWEEN difference_low AND difference_high, 0.3 BETWEEN difference_low AND difference_high
                FROM %s WHERE min_count = 1 AND users_without > 0""".formatted(call)))
                .containsExactly("invite 20000 true false false true", "rate 20000 false true true false", "search 20000 false true true false");
    }

    @Test
    void testPredictorStatistics()
    {
        // 3 of 4 users who invite return, and 1 of the 6 others
        String events =
                """
                SELECT user_id, event_time, event_name
                FROM UNNEST(sequence(1, 10)) AS u (user_id) CROSS JOIN (VALUES ('2024-03-01', 'sign_up'), ('2024-03-01', 'invite'), ('2024-03-02', 'open'))
                    AS e (event_time, event_name)
                WHERE event_name = 'sign_up' OR (event_name = 'invite' AND user_id <= 4) OR (event_name = 'open' AND user_id IN (1, 2, 3, 5))""";
        String arguments = "observation_days => 1, outcome_start_day => 1, outcome_end_day => 1, as_of => DATE '2024-03-02'";
        assertThat(computeLines(
                """
                SELECT event_name, min_count, users_with, retained_with, users_without, retained_without,
                    round(lift, 3), round(correlation, 3), round(difference_low, 3), round(difference_high, 3)
                FROM %s""".formatted(Form.EVENTS.formatCall("predictors", events, false, List.of(), arguments))))
                .containsExactly(
                        "(any) 1 10 4 0 0 null null -0.83 0.664",
                        "(any) 2 4 3 6 1 4.5 0.583 -0.065 0.899",
                        "invite 1 4 3 6 1 4.5 0.583 -0.065 0.899",
                        "sign_up 1 10 4 0 0 null null -0.83 0.664");
    }

    @Test
    void testInvalidArguments()
    {
        assertInvalidArguments("retention", DAILY + "start_events => ARRAY[]", "start_events must be one or more event names");
        assertInvalidArguments("growth", "granularity => 'day', return_events => ARRAY['a', NULL]", "but holds NULL");
        assertInvalidArguments("retention", DAILY + "behavior_event => 'a'", "behavior_event needs behavior_days");
        assertInvalidArguments("members", DAILY + "behavior_count => 2", "behavior_count needs behavior_event");
        assertInvalidArguments("retention", DAILY + "behavior_event => 'a', behavior_days => 0", "behavior_days must be from 1 to 10,000, but is 0");
        assertInvalidArguments("retention", "granularity => 'hour', max_offset => 1, " + BEHAVIOR, "cannot be combined with granularity => 'hour'");
        assertInvalidArguments("predictors", "observation_days => 7, outcome_start_day => 6, outcome_end_day => 9", "the two windows overlap");
        assertInvalidArguments("predictors", "observation_days => 7, outcome_start_day => 9, outcome_end_day => 8", "outcome_end_day must be at least");
    }

    @Test
    void testInvalidSources()
    {
        String activity = "retention_activity(user_id, event_time)";
        assertInvalidSource("user_id, event_time", "", BEHAVIOR, "has no column event_name");
        assertInvalidSource("*, true AS is_start, true AS is_return", "", "start_events => ARRAY['a']", "Leave out the flags or the arguments");
        assertInvalidSource(
                "event_name, %1$s AS start_activity, %1$s AS return_activity".formatted(activity),
                "GROUP BY 1",
                "return_events => ARRAY['a']",
                "which start_events and return_events replace");
        assertInvalidSource("event_name, %s AS activity".formatted(activity), "GROUP BY 1", BEHAVIOR, "is plain activity");
        assertInvalidSource(
                "event_name, %1$s AS activity, %1$s AS event_counts".formatted(activity),
                "GROUP BY 1",
                BEHAVIOR,
                "event_counts needs a value of retention_amounts");
        assertInvalidSource(
                "event_name, %s AS activity, retention_amounts(user_id, event_time, 0.25) AS event_counts".formatted(activity),
                "GROUP BY 1",
                BEHAVIOR,
                "event_counts must hold positive integers");
    }

    @Test
    void testRetentionOnly()
    {
        assertThat(computeLines(
                """
                SELECT
                    retention_only(everybody, inviters) = inviters_whole, retention_only(inviters, everybody) = inviters,
                    retention_only(counts, buyers) = buyer_counts, retention_only(buyers, unnamed), retention_only(everybody, NULL)
                FROM (
                    SELECT
                        retention_activity(user_id, event_time) AS everybody,
                        retention_activity(user_id, event_time) FILTER (WHERE event_name = 'invite') AS inviters,
                        retention_activity(user_id, event_time) FILTER (WHERE user_id <> 'dan') AS inviters_whole,
                        retention_activity(user_id, event_time) FILTER (WHERE event_name = 'buy') AS buyers,
                        retention_activity(user_id, event_time) FILTER (WHERE event_name IS NULL) AS unnamed,
                        retention_amounts(user_id, event_time, 1) AS counts,
                        retention_amounts(user_id, event_time, 1) FILTER (WHERE user_id = 'ann') AS buyer_counts
                    FROM (%s))""".formatted(EVENTS)))
                .containsExactly("true true true null null");
    }

    private void assertInvalidArguments(String function, String arguments, String expectedMessage)
    {
        assertInvalidCall(Form.EVENTS.formatCall(function, EVENTS, false, List.of(), arguments), expectedMessage);
    }

    private void assertInvalidSource(String columns, String grouping, String arguments, String expectedMessage)
    {
        String source = "SELECT %s FROM (%s) %s".formatted(columns, EVENTS, grouping);
        assertInvalidCall(Form.EVENTS.formatCall(source, false, List.of(), DAILY + arguments), expectedMessage);
    }

    private void assertInvalidCall(String call, String expectedMessage)
    {
        assertThat(query("SELECT * FROM " + call)).failure()
                .hasErrorCode(INVALID_FUNCTION_ARGUMENT, RetentionErrorCode.RETENTION_INVALID_ACTIVITY)
                .hasMessageContaining(expectedMessage);
    }
}
