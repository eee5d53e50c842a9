package io.trinoretention.plugin.query;

import io.trino.spi.ErrorCodeSupplier;
import io.trinoretention.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.GENERIC_USER_ERROR;
import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.INVALID_SCHEMA_PROPERTY;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Subscription sources, and the view {@code revenue_monthly}.
 */
final class TestSubscriptions
        extends AbstractRetentionQueryTest
{
    private static final String END_TIME = "end_time = 'ended', amount = 'price'";
    private static final String BRIDGE = "opening_amount, new_amount, reactivated_amount, expansion_amount, contraction_amount, churned_amount, closing_amount";
    private static final String THIS_MONTH = "date_trunc('month', current_date)";

    @Test
    void testUpgradeAndChurn()
    {
        declareRows("upgrade", END_TIME, "('a', '2024-01-15', '2024-03-15', 30), ('a', '2024-03-15', NULL, 50), ('b', '2024-01-20', '2024-02-20', 20)");
        assertThat(computeActual("SHOW TABLES FROM retention.upgrade").getOnlyColumn())
                .containsExactlyInAnyOrder("forecast_monthly", "growth_monthly", "members", "retention_monthly", "revenue_monthly");
        assertQuery(
                "SELECT month(period), %s FROM retention.upgrade.revenue_monthly WHERE period < DATE '2024-04-01'".formatted(BRIDGE),
                "VALUES (1, 0, 50, 0, 0, 0, 0, 50), (2, 50, 0, 0, 0, 0, 20, 30), (3, 30, 0, 0, 20, 0, 0, 50)");
        assertQuery(
                "SELECT year_ago_amount, year_net_amount, year_kept_amount FROM retention.upgrade.revenue_monthly WHERE period = DATE '2025-01-01'",
                "VALUES (50, 50, 30)");
        assertQuery(
                "SELECT start_day, last_day, active_days, amount FROM retention.upgrade.members WHERE user_key = retention_key('b')",
                "VALUES (DATE '2024-01-31', DATE '2024-01-31', 1, 20)");
    }

    @Test
    void testCompleteThroughLastMonthWithoutSubscribers()
    {
        declareRows("closed", END_TIME + ", max_months = 1000", "('a', '2024-01-15', '2025-01-15', 10)");
        String expected = "SELECT date_add('month', -1, %s), true".formatted(THIS_MONTH);
        assertThat(query("SELECT max(period), bool_and(is_complete) FROM retention.closed.revenue_monthly")).matches(expected);
        assertThat(query("SELECT max(period), bool_and(is_complete) FROM retention.closed.growth_monthly")).matches(expected);
        assertThat(query("SELECT max(date_add('month', period_offset, cohort)), every(complete_retained = if(period_offset < 12, 1, 0)) " +
                "FROM retention.closed.retention_monthly WHERE is_complete")).matches(expected);
        assertQuery("SELECT count(*), max(observed_rate) FROM retention.closed.forecast_monthly WHERE period_offset >= 12", "VALUES (49, 0)");
        assertQuery("SELECT active_days_28 FROM retention.closed.members", "VALUES 0");
    }

    @Test
    void testMissingAndStrayDates()
    {
        declareRows(
                "stray",
                END_TIME,
                """
                ('a', '1900-01-01', '9999-12-31', 1), ('b', '2024-01-01', '', 2), ('c', 'Jan 1 2024', 'null', 4), ('d', '2024-01-01', '1970-01-01', 8),
                ('e', '9999-01-01', NULL, 16), ('f', '0024-01-01', 'invalid', 32), ('unknown', 'invalid', 'invalid', 64), ('g', NULL, NULL, 128)""");
        assertThat(query("SELECT min(period), max(period), CAST(max_by(closing_amount, period) AS integer) FROM retention.stray.revenue_monthly"))
                .matches("SELECT DATE '1900-01-01', date_add('month', -1, %s), 15".formatted(THIS_MONTH));
    }

    @Test
    void testTimeZone()
    {
        // in Shanghai, the subscription starts on 1 February and ends on 1 April
        declareRows("zoned_subscriptions", "end_time = 'ended', time_zone = 'Asia/Shanghai'", "('a', '2024-01-31 20:00', '2024-03-31 20:00', 1)");
        assertQuery("SELECT month(period) FROM retention.zoned_subscriptions.growth_monthly WHERE active_users > 0", "VALUES 2, 3");
        assertQueryFails("TABLE retention.zoned_subscriptions.revenue_monthly", ".*does not exist");
    }

    @Test
    void testEncodedTimes()
    {
        // from 15 January 2024 to 15 March 2024, to the last day of 9999, and to a missing time
        declareRows("epoch", END_TIME + ", time_encoding = 'epoch_seconds', since = '2024-02-01'", "(1, 1705276800, 1710460800, 1), " +
                "(2, 1705276800, 253402214400, 2), (3, 1705276800, 0, 4)");
        assertQuery("SELECT opening_amount, closing_amount FROM retention.epoch.revenue_monthly ORDER BY period LIMIT 2", "VALUES (7, 7), (7, 6)");
    }

    @ParameterizedTest
    @CsvSource({"end_time, <, 1", "paid_through, <=, 2"})
    void testRandomSubscriptionsMatchMonthEndEvents(String endProperty, String comparison, int seed)
    {
        SplittableRandom random = new SplittableRandom(seed);
        String name = "random_" + endProperty;
        declareRows(name, "%s = 'ended', amount = 'price', segments = ARRAY['plan'], shards = 5".formatted(endProperty), generateRows(random));
        String events =
                """
                SELECT user_id, day AS event_time, price, plan
                FROM subscriptions_%s, UNNEST(sequence(DATE '2023-01-01', date_add('month', -1, %s), INTERVAL '1' MONTH)) AS months (month),
                    LATERAL (SELECT last_day_of_month(month) AS day)
                WHERE date(started) <= day AND (ended IS NULL OR day %s date(ended))""".formatted(name, THIS_MONTH, comparison);
        String arguments = "source => TABLE(%s), granularity => 'month', segment_by => DESCRIPTOR(plan), amount => DESCRIPTOR(price), as_of => %s"
                .formatted(events, "date_add('day', -1, %s)".formatted(THIS_MONTH));

        String selectBridge = "SELECT period, plan, %s FROM ".formatted(BRIDGE);
        assertThat(query(selectBridge + "retention.%s.revenue_monthly".formatted(name))).matches(selectBridge + "TABLE(growth(%s))".formatted(arguments));
        String selectCells = "SELECT cohort, plan, period_offset, cohort_size, retained, amount, kept_amount FROM ";
        assertThat(query(selectCells + "retention.%s.retention_monthly".formatted(name)))
                .matches(selectCells + "TABLE(retention(%s, max_offset => 24))".formatted(arguments));
        assertQuery(
                """
                SELECT every(opening_amount + new_amount + reactivated_amount + expansion_amount - contraction_amount - churned_amount = closing_amount),
                    least(sum(reactivated_amount), sum(expansion_amount), sum(contraction_amount)) > 0
                FROM retention.%s.revenue_monthly""".formatted(name),
                "VALUES (true, true)");
    }

    @Test
    void testForecastIsFitToStreakCurve()
    {
        declareRows("fitted", END_TIME + ", segments = ARRAY['plan'], cohorts = 'recurring', max_months = 2", generateRows(new SplittableRandom(3)));
        String curves =
                """
                SELECT cohort, period_offset, cohort_size, retained, true AS is_complete FROM TABLE(retention(
                    source => TABLE(retention.fitted.activity), granularity => 'month', max_offset => 60, mode => 'streak', as_of => date_add('day', -1, %s)))
                """.formatted(THIS_MONTH);
        assertThat(query("SELECT * FROM retention.fitted.forecast_monthly WHERE forecast_rate IS NOT NULL"))
                .matches("SELECT * FROM TABLE(forecast(TABLE(%s), 60))".formatted(curves));
    }

    @Test
    void testRevenueOfEventsWithAndWithoutStore()
    {
        assertUpdate(
                """
                CREATE TABLE revenue_events AS SELECT * FROM (VALUES
                    (1, DATE '2023-01-05', 10), (1, DATE '2024-01-05', 15), (2, DATE '2023-01-09', 8), (2, DATE '2024-01-09', 3),
                    (3, DATE '2023-01-09', 4), (3, DATE '2023-01-20', -4), (3, DATE '2024-01-09', 6)) AS t (user_id, event_time, price)""",
                7);
        assertUpdate("CREATE SCHEMA retention.revenue_events WITH (source = 'hive.test.revenue_events', amount = 'price', store = 'iceberg.test.revenue')");
        String sql = "SELECT * FROM retention.revenue_events.revenue_monthly WHERE month(period) = 1";
        String expected = "VALUES (DATE '2023-01-01', 0, 18, 0, 0, 0, 0, 18, true, 0, 0, 0), (DATE '2024-01-01', 0, 6, 18, 0, 0, 0, 24, false, 18, 18, 13)";
        assertQuery(sql, expected);
        computeActual("CREATE TABLE iceberg.test.revenue AS SELECT * FROM retention.revenue_events.first_load");
        assertUpdate("INSERT INTO revenue_events VALUES (4, DATE '2024-01-09', 100)", 1);
        assertQuery(sql, expected);
        assertThat(computeActual("TABLE retention.revenue_events.growth_monthly").getColumnNames()).noneMatch(column -> column.contains("amount"));
    }

    @Test
    void testInvalidRows()
    {
        declareRows("reversed", END_TIME, "('a', '2024-03-01', '2024-02-01', 9.5)");
        assertFails(
                "TABLE retention.reversed.growth_monthly",
                INVALID_FUNCTION_ARGUMENT,
                "The subscription with user_id 'a', event_time 2024-03-01, end_time 2024-02-01 and amount 9.5 ends before it starts");
        declareRows("not_a_number", "paid_through = 'ended', amount = 'price'", "(7, '2024-03-01', '2024-04-01', nan())");
        assertFails(
                "TABLE retention.not_a_number.revenue_monthly",
                INVALID_FUNCTION_ARGUMENT,
                "user_id 7, event_time 2024-03-01, paid_through 2024-04-01 has an invalid amount. amount must be a finite number or NULL, but is NaN");
        declareRows("mistyped", END_TIME, "('a', '2024-03-01', '0224-04-01', 1)");
        assertFails("TABLE retention.mistyped.members", GENERIC_USER_ERROR, "event_time 2024-03-01, end_time 0224-04-01 has an end before the year 1000");
        computeActual("CREATE TABLE iceberg.test.mistyped_date AS SELECT 1 AS user_id, DATE '2024-03-01' AS event_time, DATE '0224-04-01' AS ended");
        assertUpdate("CREATE SCHEMA retention.mistyped_date WITH (source = 'iceberg.test.mistyped_date', end_time = 'ended')");
        assertFails("TABLE retention.mistyped_date.members", GENERIC_USER_ERROR, "end_time 0224-04-01 has an end before the year 1000");
        declareRows("mistyped_digits", END_TIME, "('a', '20240301', '02240401', 1)");
        assertFails("TABLE retention.mistyped_digits.members", GENERIC_USER_ERROR, "end_time 02240401 has an end before the year 1000");
        declareRows("mistyped_number", END_TIME + ", time_encoding = 'yyyymmdd'", "('a', 20240301, 20240401, 1), ('b', 20240301, 2240401, 1)");
        assertFails("TABLE retention.mistyped_number.members", GENERIC_USER_ERROR, "end_time 2240401 has an end before the year 1000");
        declareRows("ambiguous", END_TIME, "('a', '2024-03-01', '4/1/2024', 1)");
        assertFails("TABLE retention.ambiguous.members", INVALID_FUNCTION_ARGUMENT, "user_id 'a', event_time 2024-03-01 has an invalid end_time");
    }

    @Test
    void testInvalidDeclarations()
    {
        assertUpdate("CREATE VIEW invalid_subscriptions AS SELECT 1 AS user_id, current_date AS event_time, '' AS ended, 5 AS price, 1 AS new_amount");
        assertDeclarationFails("end_time = 'ended', store = 'iceberg.test.x'", "store does not apply to a subscription source, but is iceberg.test.x");
        assertDeclarationFails("paid_through = 'ended', max_days = 7", "max_days does not apply to a subscription source");
        assertDeclarationFails("end_time = 'ended', paid_through = 'ended'", "end_time and paid_through cannot both be set");
        assertDeclarationFails("end_time = 'price'", "The column 'price', as end_time, must hold dates");
        assertDeclarationFails("end_time = 'ended', amount = 'ended'", "The column 'ended', as amount, must hold numbers");
        assertDeclarationFails(END_TIME + ", segments = ARRAY['new_amount']", "segments names 'new_amount'");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = PublicData.SETTING, matches = ".+", disabledReason = PublicData.MISSING)
    void testPublishedBridge()
            throws IOException
    {
        List<String> rows = Files.readAllLines(PublicData.resolve("mrr-bridge/subscriptions.csv"));
        declareQuery(
                "published",
                END_TIME,
                "SELECT f[1], f[2], f[3], CAST(f[4] AS integer) FROM UNNEST(transform(split(VARCHAR '%s', ';'), line -> split(line, ','))) AS t (f)"
                        .formatted(String.join(";", rows.subList(1, rows.size()))));
        List<String> expected = Files.readAllLines(PublicData.resolve("mrr-bridge/expected.csv"));
        assertQuery(
                "SELECT %s FROM retention.published.revenue_monthly WHERE period < DATE '2026-01-01'".formatted(expected.getFirst()),
                expected.stream().skip(1).map(line -> "(DATE '%s)".formatted(line.replaceFirst(",", "',"))).collect(joining(", ", "VALUES ", "")));
    }

    // Dates are within two days of the turn of a month. Prices may cancel, and may be 0 or NULL.
    private static String generateRows(SplittableRandom random)
    {
        List<String> prices = List.of("10", "10", "25.5", "99", "-10", "0", "NULL");
        return Stream.generate(() -> {
            LocalDate start = LocalDate.of(2023, 2, 1).plusMonths(random.nextInt(20)).plusDays(random.nextInt(-2, 2));
            LocalDate end = start.plusDays(2).withDayOfMonth(1).plusMonths(random.nextInt(1 + random.nextInt(18))).plusDays(random.nextInt(-2, 2));
            String endLiteral = random.nextInt(6) == 0 ? "NULL" : "'%s'".formatted(end.isBefore(start) ? start : end);
            return "(%s, '%s', %s, %s)".formatted(random.nextInt(70), start, endLiteral, prices.get(random.nextInt(prices.size())));
        }).limit(150).collect(joining(", "));
    }

    private void declareRows(String name, String properties, String rows)
    {
        declareQuery(name, properties, "VALUES " + rows);
    }

    private void declareQuery(String name, String properties, String query)
    {
        computeActual(
                """
                CREATE TABLE subscriptions_%s AS
                SELECT user_id, CAST(started AS varchar) AS started, CAST(ended AS varchar) AS ended, price, price > 10 AS plan
                FROM (%s) AS t (user_id, started, ended, price)""".formatted(name, query));
        assertUpdate("CREATE SCHEMA retention.%1$s WITH (source = 'hive.test.subscriptions_%1$s', event_time = 'started', %2$s)".formatted(name, properties));
    }

    private void assertDeclarationFails(String properties, String message)
    {
        String sql = "CREATE SCHEMA retention.invalid_subscriptions WITH (source = 'hive.test.invalid_subscriptions', %s)".formatted(properties);
        assertFails(sql, INVALID_SCHEMA_PROPERTY, message);
    }

    private void assertFails(String sql, ErrorCodeSupplier errorCode, String message)
    {
        assertTrinoExceptionThrownBy(() -> computeActual(sql)).hasErrorCode(errorCode).hasMessageContaining(message);
    }
}
