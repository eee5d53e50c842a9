package io.trinoretention.plugin.query;

import com.google.common.collect.Lists;
import io.trino.Session;
import io.trino.operator.OperatorStats;
import io.trino.testing.QueryRunner.MaterializedResultWithPlan;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.RandomCase;
import io.trinoretention.core.oracle.ReferenceImplementation;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.time.Granularity;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * The views of a declared source with {@code event_name}, live and stored.
 */
@Tag("store")
final class TestEventViews
        extends AbstractRetentionQueryTest
{
    private static final List<String> NAMES = Arrays.asList("open", "open", "open", "pay", "it's rare", null, "(any)");
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    private static final String COUNTS = "period_offset, cohort_size, retained, CAST(retention_rate AS real), is_complete";
    private static final String PREDICTOR_COLUMNS = "event_name, min_count, users_with, retained_with, users_without, retained_without, " +
            "CAST(lift AS real), CAST(correlation AS real), CAST(difference_low AS real), CAST(difference_high AS real)";

    @ParameterizedTest
    @CsvSource({"1, 0, first_time, first, false", "2, 2, recurring, first_known, true"})
    void testRandomEvents(int seed, int segmentCount, String cohorts, String segmentValue, boolean hasRoles)
    {
        List<Event> events = generateEvents(seed, segmentCount);
        TestingStore store = createStore("random_names_" + seed);
        computeActual("CREATE TABLE %s AS %s".formatted(getSourceTable(store), selectEvents(events)));
        List<String> segments = List.of("plan", "country").subList(0, segmentCount);
        store.declare("source = '%s', %s, cohorts = '%s', segment_value = '%s'%s%s".formatted(
                getSourceTable(store),
                "event_name = 'event_name', amount = 'amount', shards = 5, max_weeks = 4",
                cohorts,
                segmentValue,
                segments.isEmpty() ? "" : ", segments = ARRAY['plan', 'country']",
                hasRoles ? ", start_events = ARRAY['pay', 'it''s rare'], return_events = ARRAY['pay']" : ""));
        AnalysisArguments arguments = AnalysisArguments.empty()
                .with(RetentionSpec.GRANULARITY, Granularity.WEEK)
                .with(RetentionSpec.MAX_OFFSET, 4)
                .withText(RetentionSpec.COHORTS, cohorts)
                .withText(CommonParameters.SEGMENT_VALUE, segmentValue);
        EventRoles roles = hasRoles ? new EventRoles(List.of("pay", "it's rare"), List.of("pay")) : new EventRoles(List.of("(any)"), List.of());

        assertViews(getSession(), store, events, segments, arguments, roles);
        store.load();
        assertViews(hasRoles ? sessionWithProperty("spill_enabled", "true") : sessionWithTaskFailures(), store, events, segments, arguments, roles);
    }

    @Test
    void testFilteredPairsReadAndCountOnlyTheirNames()
    {
        // 4 shards with one list for each of 20 names
        TestingStore store = createStore("filtered_pairs");
        computeActual(
                """
                CREATE TABLE %s AS
                SELECT user_id, DATE '2024-01-01' + (user_id + name) %% 9 * INTERVAL '1' DAY AS event_time, format('e%%s', name) AS event_name
                FROM UNNEST(sequence(1, 100)) AS users (user_id) CROSS JOIN UNNEST(sequence(1, 20)) AS names (name)""".formatted(getSourceTable(store)));
        store.declare("source = '%s', event_name = 'event_name', shards = 4".formatted(getSourceTable(store))).load();

        assertPairWork(store, "start_event = 'e1' AND return_event = 'e2'", 1, 2);
        assertPairWork(store, "start_event = 'e1' AND return_event IN ('e2', 'e3', 'e4')", 3, 4);
        assertPairWork(store, "start_event = return_event AND start_event IN ('e1', 'e2')", 2, 4);
        // (any) reads every list once more on each side
        assertPairWork(store, "start_event = return_event", 21, 80);
    }

    @Test
    void testPackedColumnsOfDifferentRefreshesAreNotCombined()
    {
        TestingStore store = createStore("packed_union");
        String table = getSourceTable(store);
        computeActual("CREATE TABLE %s AS SELECT 'a' AS user_id, DATE '2024-01-01' AS event_time, 'open' AS event_name".formatted(table));
        store.declare("source = '%s', event_name = 'event_name', shards = 1".formatted(table)).load();
        computeActual("CREATE TABLE %s_copy AS SELECT * FROM %s".formatted(table, store.getView("event_activity")));
        computeActual("INSERT INTO %s VALUES ('b', DATE '2024-01-01', 'open')".formatted(table));
        store.refresh();

        String sql = "SELECT cohort_size FROM TABLE(retention(TABLE(SELECT %1$s FROM event_activity UNION ALL SELECT %1$s FROM %2$s_copy), 'day', 0))";
        store.assertQuery(sql.formatted("*", table)).failure().hasMessageContaining("Leave these two columns out of the SELECT");
        store.assertQuery(sql.formatted("activity, newest_days", table)).matches("VALUES BIGINT '2'");
    }

    @Test
    void testNameLimit()
    {
        TestingStore store = createStore("many_names");
        String table = getSourceTable(store);
        computeActual(
                """
                CREATE TABLE %s AS
                SELECT name AS user_id, DATE '2024-01-01' AS event_time, format('e%%s', name) AS event_name FROM UNNEST(sequence(1, 1000)) AS names (name)
                """.formatted(table));
        String properties = "source = '%s', event_name = 'event_name', shards = 4".formatted(table);
        store.declare(properties).load();
        store.assertQuery("SELECT count(*), sum(retained) FROM event_retention_daily WHERE start_event = '(any)'")
                .matches("VALUES (BIGINT '1001', BIGINT '2000')");

        // the refresh reads only the new partition, and the limit is on all live ones
        computeActual("INSERT INTO %s VALUES (1, DATE '2024-01-02', 'new')".formatted(table));
        String message = "event_name has more than 1,000 different values";
        assertThatThrownBy(store::refresh).hasMessageContaining(message);
        computeActual("CREATE SCHEMA retention.many_names_live WITH (%s)".formatted(properties));
        for (String view : List.of("events", "event_retention_daily", "predictors")) {
            assertThat(query("TABLE retention.many_names_live." + view)).failure().hasMessageContaining(message);
        }

        // archived names do not count
        store.declare(properties + ", source_ttl = '3d'").refresh();
        store.assertQuery("SELECT count(*) FROM events").matches("VALUES BIGINT '1001'");
    }

    @Test
    void testNamesDeclaredAfterHistoryWasArchived()
    {
        TestingStore store = createStore("late_names");
        String table = getSourceTable(store);
        computeActual(
                """
                CREATE TABLE %s AS
                SELECT user_id, current_date - age * INTERVAL '1' DAY AS event_time, event_name, event_name = 'sign_up' AS joins, event_name = 'pay' AS pays
                FROM (VALUES ('old', 50, 'sign_up'), ('old', 49, 'pay'), ('old', 5, 'sign_up'), ('new', 5, 'sign_up'), ('new', 4, 'open'), ('new', 3, 'pay'))
                    AS t (user_id, age, event_name)""".formatted(table));
        String properties = "source = '%s', source_ttl = '30d', shards = 2, max_days = 2, ".formatted(table);
        store.declare(properties + "is_start = 'joins', is_return = 'pays'").load();
        String returns = "SELECT date_diff('day', cohort, current_date), period_offset FROM retention_daily WHERE retained > 0";

        store.declare(properties + "event_name = 'event_name'");
        store.assertRefused(store::rebuild, "starts and returns are different events", "start_events");
        store.declare(properties + "event_name = 'event_name', start_events = ARRAY['sign_up'], return_events = ARRAY['pay']").rebuild();
        store.assertQuery(returns).matches("VALUES (BIGINT '50', 1), (5, 2)");
        store.assertQuery("SELECT date_diff('day', events_since, current_date) FROM status").matches("VALUES BIGINT '5'");
        store.assertQuery("SELECT user_count FROM events WHERE event_name = 'sign_up'").matches("VALUES BIGINT '2'");
        store.assertQuery("SELECT DISTINCT cohort_size FROM event_retention_daily WHERE start_event = 'sign_up' AND return_event = '(any)'")
                .matches("VALUES BIGINT '1'");

        store.declare(properties + "event_name = 'event_name', start_events = ARRAY['sign_up'], return_events = ARRAY['open']");
        store.assertQuery(returns).failure().hasMessageContaining("was made with other options");
        store.refresh();
        store.assertQuery(returns).matches("VALUES (BIGINT '50', 1), (5, 1)");
    }

    @Test
    void testInvalidDeclarations()
    {
        computeActual("CREATE TABLE hive.test.invalid_names AS SELECT 1 AS user_id, current_date AS event_time, 'a' AS event_name, true AS flag");
        Map<String, String> messagesByProperties = Map.of(
                "start_events = ARRAY['a']", "start_events needs the property event_name",
                "event_name = 'event_name', return_events = ARRAY[]", "return_events must have one or more event names",
                "event_name = 'user_id'", "must hold text",
                "event_name = 'event_name', start_events = ARRAY['a'], is_start = 'flag', is_return = 'flag'", "replace the flags",
                "event_name = 'event_name', segments = ARRAY['event_name']", "which the views have a column for");
        messagesByProperties.forEach((properties, message) -> assertThat(query(
                "CREATE SCHEMA retention.invalid_names WITH (source = 'hive.test.invalid_names', %s)".formatted(properties)))
                .failure()
                .hasMessageContaining(message));
    }

    private void assertViews(Session session, TestingStore store, List<Event> events, List<String> segments, AnalysisArguments arguments, EventRoles roles)
    {
        String cohort = Stream.concat(Stream.of("cohort"), segments.stream()).collect(joining(", "));
        List<String> pairNames = List.of("open", "pay", "it's rare", "(any)");
        List<String> expectedPairs = Lists.cartesianProduct(pairNames, pairNames).stream()
                .flatMap(pair -> createReference(events, arguments, new EventRoles(pair.subList(0, 1), pair.subList(1, 2))).computeRetention().stream()
                        .map(row -> String.join(" ", pair.get(0), pair.get(1), row)))
                .sorted()
                .toList();
        assertThat(computeLines(session, "SELECT start_event, return_event, %s, %s FROM %s".formatted(cohort, COUNTS, store.getView("event_retention_weekly"))))
                .isNotEmpty()
                .isEqualTo(expectedPairs);

        assertThat(computeLines("SELECT %s, %s FROM %s".formatted(cohort, COUNTS, store.getView("retention_weekly"))))
                .isEqualTo(createReference(events, arguments, roles).computeRetention());

        PredictorsSpec windows = PredictorsSpec.TYPE.createSpec(AnalysisArguments.empty()
                .with(PredictorsSpec.OBSERVATION_DAYS, 7)
                .with(PredictorsSpec.OUTCOME_START_DAY, 28)
                .with(PredictorsSpec.OUTCOME_END_DAY, 34));
        List<Event> unsegmented = events.stream().map(event -> new Event(event.user(), event.time(), true, true, List.of(), null, event.name())).toList();
        assertThat(computeLines(session, "SELECT %s FROM %s".formatted(PREDICTOR_COLUMNS, store.getView("predictors"))))
                .isNotEmpty()
                .isEqualTo(createReference(unsegmented, arguments, roles).computePredictors(windows, 0));

        store.assertQuery("TABLE events").matches(
                """
                SELECT event_name, count(*), count(DISTINCT user_id), min(date(event_time)), max(date(event_time))
                FROM %s WHERE event_name <> '(any)' GROUP BY 1""".formatted(getSourceTable(store)));

        // only the name open has the newest day, and only pay has amounts
        String members =
                """
                SELECT * FROM TABLE(retention.system.members(
                    source => TABLE(%s), granularity => 'day', max_offset => 40, amount => DESCRIPTOR(amount), mode => 'returned_by',%s
                    start_events => ARRAY['it''s rare'], return_events => ARRAY['pay'], behavior_event => 'pay', behavior_days => 20, behavior_count => 2))""";
        String segmentBy = segments.isEmpty() ? "" : " segment_by => DESCRIPTOR(plan, country),";
        store.assertQuery(members.formatted("SELECT * FROM event_activity WHERE event_name IN ('pay', 'it''s rare')", segmentBy))
                .matches(members.formatted(getSourceTable(store), segmentBy));

        // calls without amounts or keys read the packed columns
        String behavior = "granularity => 'week', max_offset => 6, behavior_days => 20, behavior_count => 2, ";
        for (String call : List.of(
                "retention(source => TABLE(%s)," + segmentBy + behavior + "behavior_event => 'pay', start_events => ARRAY['open', 'pay'])",
                "retention(source => TABLE(%s)," + behavior + "behavior_event => '(any)', start_events => ARRAY['pay'], return_events => ARRAY['open'])",
                "merge_shards(TABLE(SELECT * FROM TABLE(retention_by_shard(source => TABLE(%s) PARTITION BY shard, granularity => 'day', max_offset => 9))))",
                "growth(source => TABLE(%s), granularity => 'week', segment_by => DESCRIPTOR(event_name))",
                "predictors(source => TABLE(%s)," + segmentBy + " observation_days => 9, outcome_start_day => 9, outcome_end_day => 20)")) {
            String sql = "SELECT * FROM TABLE(%s)".formatted(call);
            store.assertQuery(sql.formatted("event_activity"))
                    .matches(sql.formatted("SELECT retention_shard(user_id) AS shard, * FROM " + getSourceTable(store)));
        }
    }

    /**
     * Asserts how many pairs of names and lists of names the query processes in each of the 4 shards.
     */
    private void assertPairWork(TestingStore store, String filter, int pairCount, int listCount)
    {
        String sql = "SELECT DISTINCT start_event, return_event FROM %s WHERE %s AND retained >= 0".formatted(store.getView("event_retention_daily"), filter);
        // dynamic filters would make the counts depend on timing
        MaterializedResultWithPlan result = getQueryRunner().executeWithPlan(sessionWithProperty("enable_dynamic_filtering", "false"), sql);
        assertThat(result.result().getRowCount()).as(filter).isEqualTo(pairCount);

        List<OperatorStats> operators = getQueryStats(result).getOperatorSummaries();
        // the integrity check reads the kind of every row: 80 lists, 4 activity rows, the ledger and 3 row counts
        long checkedRowCount = 88;
        String description = operators.stream()
                .map(operator -> "%s %s".formatted(operator.getOperatorType(), operator.getOutputPositions()))
                .collect(joining(", ", filter + ": ", ""));
        assertThat(sumOutputPositions(operators, "ScanFilterAndProjectOperator") - checkedRowCount).as(description).isEqualTo(4L * listCount);
        assertThat(operators.stream().filter(operator -> operator.getOperatorType().contains("Join")).mapToLong(OperatorStats::getOutputPositions).max())
                .as(description)
                .hasValue(4L * pairCount);
    }

    private static long sumOutputPositions(List<OperatorStats> operators, String operatorType)
    {
        return operators.stream().filter(operator -> operator.getOperatorType().equals(operatorType)).mapToLong(OperatorStats::getOutputPositions).sum();
    }

    private ReferenceImplementation createReference(List<Event> events, AnalysisArguments arguments, EventRoles roles)
    {
        RetentionSpec spec = RetentionSpec.TYPE.createSpec(arguments.with(CommonParameters.START_EVENTS, roles.startEvents()));
        List<Event> withRoles = events.stream().map(event -> event.withRoles(roles.startEvents(), roles.returnEvents())).toList();
        return new ReferenceImplementation(spec, ZonedDateTime.now(getSession().getTimeZoneKey().getZoneId()), withRoles);
    }

    private TestingStore createStore(String name)
    {
        return new TestingStore(getQueryRunner(), getSession(), name);
    }

    private static String getSourceTable(TestingStore store)
    {
        return "iceberg.test." + store.name();
    }

    private static List<Event> generateEvents(int seed, int segmentCount)
    {
        Random random = new Random(seed);
        List<Event> events = new ArrayList<>();
        for (int index = 0; index < 400; index++) {
            int user = random.nextInt(25);
            boolean isNewest = index == 0;
            // some users arrive too late for their windows to be over
            LocalDateTime time = FIRST_DAY.plusDays(isNewest ? 80 : random.nextInt(3 * user, 76)).atTime(random.nextInt(3), 0);
            String name = isNewest ? "open" : NAMES.get(random.nextInt(NAMES.size()));
            List<String> segment = Stream.generate(() -> RandomCase.VALUES.get(random.nextInt(3))).limit(segmentCount).toList();
            Event event = new Event(user, time, true, true, segment, "pay".equals(name) ? BigDecimal.valueOf(random.nextInt(-2, 9)) : null, name);
            events.addAll(Collections.nCopies(1 + random.nextInt(4) / 3, event));
        }
        return events;
    }

    private static String selectEvents(List<Event> events)
    {
        String lines = events.stream()
                .map(event -> Stream.concat(Stream.of(event.user(), event.time(), event.name(), event.amount()), event.segment().stream())
                        .map(value -> Objects.toString(value, ""))
                        .collect(joining(",")))
                .collect(joining(";"));
        return """
               SELECT
                   'user-' || f[1] AS user_id, CAST(replace(f[2], 'T', ' ') AS timestamp(6)) AS event_time, nullif(f[3], '') AS event_name,
                   CAST(nullif(f[4], '') AS integer) AS amount, nullif(element_at(f, 5), '') AS plan, nullif(element_at(f, 6), '') AS country
               FROM UNNEST(transform(split(VARCHAR '%s', ';'), line -> split(line, ','))) AS t (f)""".formatted(lines.replace("'", "''"));
    }
}
