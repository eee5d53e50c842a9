package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

import static io.trinoretention.benchmark.MetricCases.repeatForEachWeek;

/**
 * The revenue bridge, from events and from subscriptions. Amounts are whole cents, because plain SQL adds integers faster than decimals.
 */
final class RevenueCases
{
    private static final int EVENTS_PER_SUBSCRIPTION = 20;
    private static final String PRICE = "if(event_name = 'purchase', BIGINT '999')";
    private static final String BRIDGE_COLUMNS =
            """
            CAST(new_amount AS bigint), CAST(reactivated_amount AS bigint), CAST(expansion_amount AS bigint),
            CAST(contraction_amount AS bigint), CAST(churned_amount AS bigint), CAST(closing_amount AS bigint)""";

    // Each customer has two subscriptions in the last three years: the second changes the price, or follows a break

    // A row for each change of a customer's level, and none for each month
    private static final String SUBSCRIPTIONS_BASELINE =
            """
            WITH spans AS (
                SELECT *
                FROM (
                    SELECT user_id, price, date_trunc('month', event_time) AS start_month, date_trunc('month', end_time) AS end_month
                    FROM hive.benchmark.subscriptions)
                WHERE start_month IS DISTINCT FROM end_month),
            changes AS (
                SELECT user_id, month, sum(change) AS change
                FROM (SELECT user_id, start_month AS month, price AS change FROM spans UNION ALL SELECT user_id, end_month, -price FROM spans)
                WHERE month < date_trunc('month', current_date)
                GROUP BY 1, 2),
            levels AS (
                SELECT month, change, sum(change) OVER history AS level, row_number() OVER history AS ordinal
                FROM changes
                WINDOW history AS (PARTITION BY user_id ORDER BY month))
            SELECT month, sum(if(ordinal = 1, level, 0)), sum(if(ordinal > 1 AND level = change, level, 0)),
                sum(if(change > 0 AND level > change, change, 0)), sum(if(change < 0 AND level > 0, -change, 0)),
                sum(if(level = 0, -change, 0)), sum(sum(change)) OVER (ORDER BY month)
            FROM levels
            GROUP BY 1""";

    private RevenueCases() {}

    static List<BenchmarkCase> createCases()
    {
        return List.of(
                new BenchmarkCase("growth-amounts", RevenueCases::measureGrowthWithAmounts),
                new BenchmarkCase("subscriptions", RevenueCases::measureSubscriptions));
    }

    private static List<Timing> measureGrowthWithAmounts(BenchmarkContext context)
            throws IOException, SQLException
    {
        String pluginSql =
                """
                SELECT period, new_users, retained_users, churned_users, active_users, %s
                FROM TABLE(merge_shards(TABLE(SELECT * FROM TABLE(growth_by_shard(
                    source => TABLE(%s) PARTITION BY shard, granularity => 'week', amount => DESCRIPTOR(spent))))))
                """.formatted(BRIDGE_COLUMNS, MetricCases.buildAggregation(", retention_amounts(uuid_id, dt, %s) AS spent".formatted(PRICE)));
        context.ensureDataset(Dataset.BASE);
        return context.timer().measureInterleaved(List.of(
                new BenchmarkQuery(Category.PLUGIN, "growth-amounts", pluginSql),
                new BenchmarkQuery(Category.OPTIMIZED, "SQL, a column for each week", buildGrowthBaseline())));
    }

    // Users with the same history are counted once, before the weeks are unnested
    private static String buildGrowthBaseline()
    {
        String levels = repeatForEachWeek("level_%s");
        String users = "SELECT %s, %s FROM %s GROUP BY uuid_id"
                .formatted(MetricCases.MASK, repeatForEachWeek("sum(" + PRICE + ") FILTER (WHERE week = %1$s) AS level_%1$s"), MetricCases.EVENTS);
        String histories =
                """
                SELECT mask, %1$s AS first_week, ARRAY[%2$s] AS levels, coalesce(%3$s) AS first_paid_week, count(*) AS users
                FROM (%4$s)
                GROUP BY mask, %2$s""".formatted(MetricCases.FIRST_WEEK, levels, repeatForEachWeek("if(level_%1$s > 0, %1$s)"), users);
        return """
               SELECT date_add('week', week, DATE '2024-01-01'), sum(if(week = first_week, users, 0)),
                   sum(if(pair = 3, users, 0)), sum(if(pair = 1, users, 0)), sum(if(pair >= 2, users, 0)),
                   sum(if(week = first_paid_week, users * level, 0)), sum(if(week > first_paid_week AND previous = 0, users * level, 0)),
                   sum(if(previous > 0 AND level > previous, users * (level - previous), 0)),
                   sum(if(level > 0 AND level < previous, users * (previous - level), 0)),
                   sum(if(level = 0, users * previous, 0)), sum(users * level)
               FROM (
                   SELECT week, first_week, first_paid_week, users, bitwise_and(bitwise_right_shift(mask * 2, CAST(week AS integer)), 3) AS pair,
                       coalesce(levels[week + 1], 0) AS level, coalesce(if(week > 0, levels[week]), 0) AS previous
                   FROM (%s) CROSS JOIN UNNEST(sequence(0, %s)) AS weeks (week))
               GROUP BY 1""".formatted(histories, MetricCases.WEEK_COUNT - 1);
    }

    private static List<Timing> measureSubscriptions(BenchmarkContext context)
            throws SQLException
    {
        // 250 customers with two subscriptions each, for every row of the sequence
        long lastSequenceValue = context.eventCount() / EVENTS_PER_SUBSCRIPTION / 500 - 1;
        context.createTableIfAbsent("hive.benchmark.subscriptions", "",
                """
                SELECT
                    CAST(CAST(md5(to_big_endian_64(customer)) AS uuid) AS varchar) AS user_id,
                    date_add('day', start_day, current_date) AS event_time,
                    if(start_day + day_count < 0, date_add('day', start_day + day_count, current_date)) AS end_time,
                    price
                FROM (
                    SELECT customer, -1 - draw %% 1095 AS first_day, 20 + draw / 1095 %% 500 AS first_day_count, draw / 1000000 AS other_draw
                    FROM (
                        SELECT high * 250 + low AS customer, crc32(md5(to_big_endian_64(high * 250 + low + %s))) AS draw
                        FROM TABLE(system.builtin.sequence(0, %s)) AS highs (high), UNNEST(sequence(0, 249)) AS lows (low)))
                CROSS JOIN UNNEST(
                    ARRAY[first_day, first_day + first_day_count + if(other_draw %% 4 = 0, 90, 0)],
                    ARRAY[first_day_count, 20 + other_draw %% 900],
                    ARRAY[BIGINT '4900', 2900 + other_draw %% 3 * 2000]) AS spans (start_day, day_count, price)
                """.formatted(context.seed() << Integer.SIZE, lastSequenceValue));
        context.trino().execute("DROP SCHEMA IF EXISTS retention.subscriptions CASCADE");
        context.trino().execute(
                "CREATE SCHEMA retention.subscriptions WITH (source = 'hive.benchmark.subscriptions', end_time = 'end_time', amount = 'price')");
        String pluginSql = "SELECT period, %s FROM retention.subscriptions.revenue_monthly".formatted(BRIDGE_COLUMNS);
        return context.timer().measureInterleaved(List.of(
                new BenchmarkQuery(Category.PLUGIN, "subscriptions", pluginSql),
                new BenchmarkQuery(Category.OPTIMIZED, "SQL, changes of level", SUBSCRIPTIONS_BASELINE)));
    }
}
