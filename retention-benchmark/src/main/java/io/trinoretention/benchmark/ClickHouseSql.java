package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.launcher.sample.EventGenerator;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trinoretention.benchmark.NamedEventSql.LAST_PERIOD;
import static io.trinoretention.benchmark.NamedEventSql.RARE;
import static java.util.stream.Collectors.joining;

/**
 * The questions about named events in ClickHouse, with the bit masks of {@link BitMaskSql}.
 *
 * @param tableByName the table for a query that filters or groups by name
 * @param tableByUser the table for a query that aggregates all events of each user
 */
record ClickHouseSql(Category category, String label, String tableByName, String tableByUser)
{
    private static final String FIRST_DAY = "toDate('%s')".formatted(EventGenerator.FIRST_DAY);
    private static final String FIRST_BIT = "bitCount(bitXor(mask, mask - 1)) - 1";
    private static final int MAX_OFFSET = Variant.DAILY.maxOffset;

    /**
     * Returns the SQL for the Parquet files and that for ClickHouse's own tables, which the first call loads.
     */
    static List<ClickHouseSql> ensureTables(BenchmarkContext context)
            throws SQLException
    {
        String files = "(SELECT toUUID(assumeNotNull(uuid_id)) AS user_id, assumeNotNull(event_name) AS event_name, toDate(dt) AS day FROM file(%s))"
                .formatted(context.quoteFilePattern(Dataset.NAMED_EVENTS));
        ensureTable(context.clickHouse(), "events_by_name", "event_name, user_id, day", files);
        ensureTable(context.clickHouse(), "events_by_user", "user_id, day", "events_by_name");
        return List.of(
                new ClickHouseSql(Category.CLICKHOUSE_PARQUET, "ClickHouse, Parquet", files, files),
                new ClickHouseSql(Category.CLICKHOUSE_MERGE_TREE, "ClickHouse, MergeTree", "events_by_name", "events_by_user"));
    }

    String buildDailyGridQuery()
    {
        return buildGrid(buildUsers(buildMask("true") + ", %s AS first_period".formatted(FIRST_BIT), tableByUser, "", "user_id"), "");
    }

    String buildPairQuery(String startEvent, String returnEvent)
    {
        String aggregates = startEvent.equals(returnEvent)
                ? "%s, %s AS first_period".formatted(buildMask("true"), FIRST_BIT)
                : buildRoleAggregates("event_name = '%s'".formatted(startEvent), "event_name = '%s'".formatted(returnEvent));
        String filter = startEvent.equals(returnEvent) ? "= '%s'".formatted(startEvent) : "IN ('%s', '%s')".formatted(startEvent, returnEvent);
        return buildGrid(buildUsers(aggregates, tableByName, "WHERE event_name " + filter, "user_id"), "");
    }

    String buildFeaturesQuery()
    {
        String aggregates = "%s, %s AS first_period, event_name AS segment".formatted(buildMask("true"), FIRST_BIT);
        return NamedEventSql.SUM_COHORTS.formatted(buildGrid(buildUsers(aggregates, tableByName, "", "event_name, user_id"), ", segment"));
    }

    String buildBehaviorQuery(Optional<String> roleEvent)
    {
        String hasRole = roleEvent.map("event_name = '%s'"::formatted).orElse("true");
        String aggregates =
                """
                %s, groupArrayIf(period, event_name = '%s') AS periods,
                if(first_period + 6 < %s, toBool(arrayCount(other -> other >= first_period AND other < first_period + 7, periods) >= 2), NULL) AS segment
                """.formatted(buildRoleAggregates(hasRole, hasRole), RARE, LAST_PERIOD);
        String table = roleEvent.isPresent() ? tableByName : tableByUser;
        return buildGrid(buildUsers(aggregates, table, NamedEventSql.buildBehaviorFilter(roleEvent), "user_id"), ", segment");
    }

    String buildPredictorsQuery()
    {
        String aggregates =
                """
                min(period) AS first_period, groupArray(period) AS periods,
                arrayFilter((name, other) -> other < first_period + 7, groupArray(event_name), periods) AS names,
                arrayExists(other -> other >= first_period + 28 AND other <= first_period + 34, periods) AS is_retained
                """;
        return """
               SELECT name, min_count, sum(users), sum(users * is_retained)
               FROM (
                   SELECT name, least(if(name = '(any)', length(names), countEqual(names, name)), 10) AS event_count, is_retained, count() AS users
                   FROM (SELECT names, is_retained FROM (%s) WHERE first_period + 34 < %s)
                   ARRAY JOIN arrayPushBack(arrayDistinct(names), '(any)') AS name
                   GROUP BY ALL)
               ARRAY JOIN [1, 2, 3, 5, 10] AS min_count
               WHERE event_count >= min_count
               GROUP BY ALL""".formatted(buildUsers(aggregates, tableByUser, "", "user_id"), LAST_PERIOD);
    }

    private static void ensureTable(SqlExecutor clickHouse, String table, String sortingKey, String source)
            throws SQLException
    {
        if (clickHouse.execute("SHOW TABLES LIKE '%s'".formatted(table)).rows().isEmpty()) {
            clickHouse.execute(
                    """
                    CREATE TABLE %s (user_id UUID, event_name LowCardinality(String), day Date) ENGINE = MergeTree ORDER BY (%s)
                    AS SELECT * FROM %s""".formatted(table, sortingKey, source));
            // one part, so that no merge runs during the timing
            clickHouse.execute("OPTIMIZE TABLE %s FINAL".formatted(table));
        }
    }

    private static String buildMask(String condition)
    {
        return "groupBitOr(bitShiftLeft(toUInt128(%s), period)) AS mask".formatted(condition);
    }

    // A user without a start gets a period past the end of the data
    private static String buildRoleAggregates(String isStart, String isReturn)
    {
        return "%s, min(if(%s, period, 255)) AS first_period".formatted(buildMask(isReturn), isStart);
    }

    private String buildUsers(String aggregates, String table, String filter, String groupingKeys)
    {
        // without a filter, groupingKeys is a prefix of the table's sorting key, and no hash table is needed
        boolean isInOrder = category == Category.CLICKHOUSE_MERGE_TREE && filter.isEmpty();
        return "WITH toUInt8(day - %s) AS period SELECT %s FROM %s %s GROUP BY %s SETTINGS optimize_aggregation_in_order = %s"
                .formatted(FIRST_DAY, aggregates, table, filter, groupingKeys, isInOrder);
    }

    private static String buildGrid(String usersQuery, String segment)
    {
        String counts = IntStream.rangeClosed(0, MAX_OFFSET)
                .mapToObj("sum(members * bitTest(bits, %s))"::formatted)
                .collect(joining(", "));
        return """
               WITH patterns AS (
                   SELECT first_period%1$s, bitAnd(toUInt32(bitShiftRight(mask, toUInt8(first_period))), %2$s) AS bits, count() AS members
                   FROM (%3$s) WHERE first_period <= %4$s GROUP BY ALL),
               curves AS (SELECT first_period%1$s, sum(members) AS cohort_size, [%5$s] AS counts FROM patterns GROUP BY ALL)
               SELECT %6$s + first_period AS cohort%1$s, period_offset, cohort_size, retained
               FROM curves ARRAY JOIN range(%7$s) AS period_offset, counts AS retained
               WHERE first_period + period_offset <= %4$s""".formatted(
                segment, (2L << MAX_OFFSET) - 1, usersQuery, LAST_PERIOD, counts, FIRST_DAY, MAX_OFFSET + 1);
    }
}
