package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

import static io.trinoretention.benchmark.FunctionCases.BASE;
import static java.util.stream.Collectors.joining;

/**
 * The cases that read the warehouse and Firebase views, beside hand-optimized SQL.
 */
final class ViewCases
{
    private static final String RATE = "SELECT add_date, retention_day, new_mid_count, retention_count FROM ads.ads_member_retention_rate";

    private ViewCases() {}

    static List<BenchmarkCase> createCases()
    {
        return List.of(
                new BenchmarkCase("rate-view", context -> measureRateView(context, false)),
                new BenchmarkCase("rate-view-stored", context -> measureRateView(context, true)),
                new BenchmarkCase("firebase-view", context -> measureFirebaseView(context, false)),
                new BenchmarkCase("firebase-stored", context -> measureFirebaseView(context, true)));
    }

    private static List<Timing> measureRateView(BenchmarkContext context, boolean stored)
            throws IOException, SQLException
    {
        installWarehouse(context);
        DeclaredSourceCases.setStore(context, "warehouse", "iceberg.dws.member_store", stored);
        // every device is added on the day of its first start, so the masks of the start table alone give the same rows
        InputColumns input = BASE.withTable("dws.dws_member_start_day").withId("device_id");
        String bitMaskSql = "SELECT * FROM (%s) WHERE period_offset > 0".formatted(new BitMaskSql(input, Variant.DAILY).buildTrinoQuery());
        return context.timer().measureInterleaved(List.of(
                new BenchmarkQuery(Category.PLUGIN, "shipped view", RATE),
                new BenchmarkQuery(Category.LOWER_BOUND, "scan only", "SELECT count(device_id), count(dt) FROM dws.dws_member_events"),
                new BenchmarkQuery(Category.OPTIMIZED, "SQL, bit masks", bitMaskSql)));
    }

    private static List<Timing> measureFirebaseView(BenchmarkContext context, boolean stored)
            throws IOException, SQLException
    {
        context.ensureDataset(Dataset.BASE);
        context.createTableIfAbsent("hive.analytics.events", ", partitioned_by = ARRAY['event_date']",
                """
                SELECT
                    uuid_id AS user_pseudo_id, if(event_name = 'visit', 'user_engagement', event_name) AS event_name,
                    CAST(ROW(segment_8) AS row(country varchar)) AS geo,
                    CAST(ARRAY[ROW('analytic_type', ROW(if(number_id % 3 = 0, 'denied', 'granted')))]
                        AS array(row(key varchar, value row(string_value varchar)))) AS user_properties,
                    replace(dt, '-') AS event_date
                FROM hive.benchmark.base""");
        context.trino().executeScript("views/firebase/views.sql");
        DeclaredSourceCases.setStore(context, "firebase", "iceberg.dashboards.user_store", stored);
        String view =
                """
                SELECT cohort, month_diff, sum(number_of_users) FROM dashboards.user_retention
                WHERE geo_location = 'segment-3' AND analytics_consent = 'granted'
                GROUP BY 1, 2""";
        String scanOnly = "SELECT count(user_pseudo_id), count(event_name), count(geo.country), count(user_properties) FROM analytics.events";
        String bitMaskSql =
                """
                WITH users AS (
                    SELECT bitwise_or_agg(bitwise_left_shift(BIGINT '1', CAST(substr(event_date, 5, 2) AS integer) - 1)) AS mask
                    FROM dashboards.user_events WHERE is_engagement
                    GROUP BY user_pseudo_id HAVING min(geo_location) = 'segment-3' AND min(analytics_consent) = 'granted'),
                patterns AS (SELECT mask, bit_count(bitwise_and(mask, -mask) - 1, 64) AS first_month, count(*) AS members FROM users GROUP BY 1)
                SELECT date_add('month', first_month, DATE '2024-01-01'), month_diff,
                    sum(members * bitwise_and(bitwise_right_shift(mask, CAST(first_month + month_diff AS integer)), 1))
                FROM patterns CROSS JOIN UNNEST(sequence(0, 11)) AS months (month_diff)
                GROUP BY 1, 2""";
        return context.timer().measureInterleaved(List.of(
                new BenchmarkQuery(Category.PLUGIN, "shipped view", view),
                new BenchmarkQuery(Category.LOWER_BOUND, "scan only", scanOnly),
                new BenchmarkQuery(Category.OPTIMIZED, "SQL, bit masks", bitMaskSql)));
    }

    private static void installWarehouse(BenchmarkContext context)
            throws IOException, SQLException
    {
        context.ensureDataset(Dataset.BASE);
        String columns = Stream.of("uid", "app_v", "os_type", "language", "channel", "area", "brand")
                .map(name -> "VARCHAR '' AS " + name)
                .collect(joining(", "));
        String partitioned = ", partitioned_by = ARRAY['dt']";
        context.createTableIfAbsent(
                "hive.dws.dws_member_start_day",
                partitioned,
                "SELECT uuid_id AS device_id, %s, dt FROM %s".formatted(columns, BASE.table()));
        context.createTableIfAbsent(
                "hive.dws.dws_member_add_day",
                partitioned,
                "SELECT uuid_id AS device_id, %s, min(dt) AS dt FROM %s GROUP BY 1".formatted(columns, BASE.table()));
        context.trino().executeScript("views/warehouse/views.sql");
    }
}
