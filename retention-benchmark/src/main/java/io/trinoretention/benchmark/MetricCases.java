package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;

import java.util.List;
import java.util.stream.IntStream;

import static io.trinoretention.benchmark.FunctionCases.BASE;
import static java.util.stream.Collectors.joining;

/**
 * Growth, members and amounts. They are by week, because a user's history then fits in one 64-bit word, the best case for plain SQL.
 */
final class MetricCases
{
    static final String GROWTH_COLUMNS = "SELECT period, new_users, retained_users, churned_users, active_users FROM ";

    static final int WEEK_COUNT = 13;
    private static final String PRICE = "if(event_name = 'purchase', 9.99)";
    static final String EVENTS = "(SELECT *, CAST(date_diff('week', DATE '2024-01-01', CAST(dt AS date)) AS integer) AS week FROM %s)"
            .formatted(BASE.table());
    static final String MASK = "bitwise_or_agg(bitwise_left_shift(BIGINT '1', week)) AS mask";
    static final String FIRST_WEEK = "CAST(bit_count(bitwise_and(mask, -mask) - 1, 64) AS integer)";
    private static final String PATTERNS = "(SELECT mask, %s AS first_week, count(*) AS users FROM (SELECT %s FROM %s GROUP BY uuid_id) GROUP BY 1)"
            .formatted(FIRST_WEEK, MASK, EVENTS);

    static final String GROWTH_BASELINE =
            """
            SELECT date_add('week', week, DATE '2024-01-01'), sum(if(week = first_week, users, 0)),
                sum(if(pair = 3, users, 0)), sum(if(pair = 1, users, 0)), sum(if(pair >= 2, users, 0))
            FROM (
                SELECT *, bitwise_and(bitwise_right_shift(mask * 2, CAST(week AS integer)), 3) AS pair
                FROM %s CROSS JOIN UNNEST(sequence(0, %s)) AS weeks (week))
            GROUP BY 1""".formatted(PATTERNS, WEEK_COUNT - 1);

    private MetricCases() {}

    static List<BenchmarkCase> createCases()
    {
        return List.of(createGrowthCase(), createMembersCase(), createAmountsCase());
    }

    private static BenchmarkCase createGrowthCase()
    {
        return createCase("growth", GROWTH_COLUMNS + "TABLE(growth(TABLE(%s), 'week'))".formatted(buildAggregation("")), GROWTH_BASELINE);
    }

    // Aggregated, because sending a row for each member would take longer than computing it
    private static BenchmarkCase createMembersCase()
    {
        String pluginSql =
                """
                SELECT cohort, count(*), sum(cardinality(retained_offsets))
                FROM TABLE(members_by_shard(TABLE(%s) PARTITION BY shard, 'week', 12))
                GROUP BY 1""".formatted(buildAggregation(""));
        String baselineSql =
                """
                SELECT date_add('week', first_week, DATE '2024-01-01'), sum(users), sum(users * bit_count(mask, 64))
                FROM %s
                GROUP BY 1""".formatted(PATTERNS);
        return createCase("members", pluginSql, baselineSql);
    }

    private static BenchmarkCase createAmountsCase()
    {
        String pluginSql =
                """
                SELECT cohort, period_offset, CAST(amount AS decimal(20, 2)), retained
                FROM TABLE(retention(source => TABLE(%s), granularity => 'week', max_offset => 12, amount => DESCRIPTOR(spent)))
                """.formatted(buildAggregation(", retention_amounts(uuid_id, dt, %s) AS spent".formatted(PRICE)));
        String users = "SELECT %s, %s FROM %s GROUP BY uuid_id".formatted(MASK, repeatForEachWeek("sum(if(week = %1$s, " + PRICE + ")) AS spent_%1$s"), EVENTS);
        String amounts = repeatForEachWeek("sum(spent_%s)");
        String counts = repeatForEachWeek("sum(bitwise_and(bitwise_right_shift(mask, %s), 1))");
        String baselineSql =
                """
                SELECT date_add('week', first_week, DATE '2024-01-01'), ordinal - 1 - first_week, CAST(coalesce(spent, 0) AS decimal(20, 2)), retained
                FROM (SELECT %s AS first_week, ARRAY[%s] AS amounts, ARRAY[%s] AS counts FROM (%s) GROUP BY 1)
                CROSS JOIN UNNEST(amounts, counts) WITH ORDINALITY AS cells (spent, retained, ordinal)""".formatted(FIRST_WEEK, amounts, counts, users);
        return createCase("amounts", pluginSql, baselineSql);
    }

    static String buildAggregation(String additionalColumns)
    {
        return "SELECT retention_shard(uuid_id) AS shard, retention_activity(uuid_id, dt) AS activity%s FROM %s GROUP BY 1"
                .formatted(additionalColumns, BASE.table());
    }

    static String repeatForEachWeek(String expressionFormat)
    {
        return IntStream.range(0, WEEK_COUNT)
                .mapToObj(expressionFormat::formatted)
                .collect(joining(", "));
    }

    private static BenchmarkCase createCase(String name, String pluginSql, String baselineSql)
    {
        return new BenchmarkCase(name, context -> {
            context.ensureDataset(Dataset.BASE);
            return context.timer().measureInterleaved(List.of(
                    new BenchmarkQuery(Category.PLUGIN, name, pluginSql),
                    new BenchmarkQuery(Category.OPTIMIZED, "SQL, bit masks", baselineSql)));
        });
    }
}
