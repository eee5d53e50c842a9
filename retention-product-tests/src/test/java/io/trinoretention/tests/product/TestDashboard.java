package io.trinoretention.tests.product;

import com.google.common.io.Resources;
import io.trinoretention.cli.dashboard.ExploreQueries;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.SqlScript;
import io.trinoretention.launcher.server.LocalServer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;

import static io.trinoretention.tests.product.DashboardOracle.AMOUNT;
import static io.trinoretention.tests.product.DashboardOracle.COUNT;
import static io.trinoretention.tests.product.DashboardOracle.PERCENT;
import static io.trinoretention.tests.product.DashboardOracle.WHOLE_PERCENT;
import static io.trinoretention.tests.product.DashboardOracle.formatNumber;
import static io.trinoretention.tests.product.DashboardOracle.queryTable;
import static io.trinoretention.tests.product.DashboardOracle.queryTooltips;
import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.TestingServers.createQuickStartOptions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * Runs the scripts of the compose file, so that a real Superset imports the dashboards, and compares what Chromium shows with plain SQL.
 * {@code superset}, {@code chromium} and {@code chromedriver} must be on the path.
 */
@Tag("dashboard")
final class TestDashboard
{
    private static final String HEALTH = "Health of the whole source";
    private static final String SUMMARY = "Retention of all cohorts below";
    private static final String CURVE = "Retention of all cohorts together";
    // The sample in one file and with numeric ids, which plain SQL reads faster
    private static final String APP_EVENTS = "app.compact_events";
    private static final String APP_END = "DATE '2024-12-31'";
    private static final String EVENTS = "SELECT user_id, date(dt) AS day, %s AS segment, %s AS is_start, %s AS is_return, amount FROM %s";
    private static final Map<String, Integer> MAX_OFFSETS = Map.of("day", 30, "week", 26, "month", 24);
    // A word joiner, which is invisible, keeps each tag from being parsed
    private static final String CITY = "<\u2060b>Köln<\u2060/b>";
    private static final String SEARCH_EVENT = "<\u2060i>search<\u2060/i>";

    @Test
    void testComposeSample(@TempDir Path dashboardDirectory)
            throws Exception
    {
        DockerLayout image = DockerLayout.build();
        try (LocalServer server = image.startServer(createQuickStartOptions()); SqlClient trino = server.connect()) {
            DashboardServers.runInstallScript(image, server, dashboardDirectory);
            String expectedQuery =
                    """
                    SELECT count(*), CAST(sum(spent) AS decimal(38, 6)), min(spent) < 0
                    FROM (SELECT sum(amount) AS spent FROM app.events GROUP BY user_id)
                    """;
            assertThat(queryRows(trino, "SELECT count(*), sum(amount), min(amount) < 0 FROM retention.app.members"))
                    .containsExactlyInAnyOrderElementsOf(queryRows(trino, expectedQuery));
            assertThat(dashboardDirectory.toFile().list()).containsExactlyInAnyOrder("app.zip", "billing.zip", "warehouse.zip", "firebase.zip");
        }
    }

    @Nested
    @TestInstance(PER_CLASS)
    final class InBrowser
    {
        private final DashboardServers servers = new DashboardServers();
        private SqlClient client;
        private DashboardPage page;

        @BeforeAll
        void startServers()
                throws Exception
        {
            servers.start();
            client = servers.getClient();
            page = servers.getPage();
            client.execute(
                    """
                    CREATE TABLE IF NOT EXISTS %s AS
                    SELECT from_big_endian_64(xxhash64(to_utf8(user_id))) AS user_id, dt, event_name, country, platform, amount FROM app.events
                    """.formatted(APP_EVENTS));
        }

        @AfterEach
        void saveScreenshot(TestInfo test)
                throws Exception
        {
            page.saveScreenshot("dashboard-" + test.getTestMethod().orElseThrow().getName());
        }

        @AfterAll
        void stopServers()
                throws Exception
        {
            servers.close();
        }

        @Test
        void testDailyTab()
                throws Exception
        {
            page.openDashboard("app", "By day");
            DashboardOracle oracle = createAppOracle("day", "true", "true");
            page.assertTable(SUMMARY, oracle.querySummary("true", List.of(1, 7, 30)));
            page.assertTable("Retention by day, in percent", oracle.queryRateGrid("true"));
            String age = (String) client.queryValue("SELECT format('%,d', date_diff('day', DATE '2024-12-31', current_date))");
            assertThat(page.awaitRows(HEALTH).getFirst()).startsWith("Out of date", "2024-12-31", age, "0", "none", "0");
            assertThat(page.readMainTabs()).containsExactly("By day", "By week", "By month", "Revenue", "Explore");

            String activeUsers =
                    """
                    SELECT day + age * INTERVAL '1' DAY AS period,
                        count(DISTINCT if(age = 0, user_id)) AS daily, count(DISTINCT if(age < 7, user_id)) AS weekly, count(DISTINCT user_id) AS monthly
                    FROM (SELECT DISTINCT user_id, date(dt) AS day FROM app.compact_events WHERE dt >= '2024-10')
                    CROSS JOIN UNNEST(sequence(0, 27)) AS ages (age)
                    WHERE day + age * INTERVAL '1' DAY BETWEEN DATE '2024-11-01' AND DATE '2024-11-30'
                    GROUP BY 1
                    """;
            assertThat(page.readScrolledRow("Retention by day, in percent", 40))
                    .startsWith("cohort_label", "member_count")
                    .endsWith("rate_30")
                    .doesNotContain("rate_1");
            page.selectDates("2024-11-01", "2024-12-01");
            page.applyFilters();
            String series = "UNNEST(ARRAY['Active', 'Active in 7 days', 'Active in 28 days'], ARRAY[daily, weekly, monthly]) AS series (name, value)";
            page.assertTooltips("Active users", queryTooltips(client, "SELECT period, name, value FROM (%s), %s".formatted(activeUsers, series), COUNT));
            page.assertTooltips("DAU/MAU", queryTooltips(client, "SELECT period, 'DAU/MAU', daily * 1e0 / monthly FROM (%s)".formatted(activeUsers), PERCENT));
        }

        @Test
        void testWeeklyTabWithSegments()
                throws Exception
        {
            page.openDashboard("app", "By week");
            DashboardOracle oracle = createAppOracle("week", "true", "true");
            page.assertTable("Retention by week, in percent", oracle.queryRateGrid("true"));
            page.assertTooltips(CURVE, oracle.queryCurves("'Retention'", "true"));
            page.assertTooltips("Retention by country", oracle.queryCurves("segment", "true"));
            page.assertTooltips("Growth", queryGrowthTooltips(APP_EVENTS, "week", "period < DATE '2024-12-30'"));
            page.saveScreenshot("dashboard");
            page.openTab("Users");
            page.assertTable("Retention by week, in users", oracle.queryCountGrid());
            assertOneColorScale("Retention by week, in users");

            page.selectFilterValue("country", "Japan");
            page.selectFilterValue("country", "India");
            page.applyFilters();
            String countries = "segment IN ('Japan', 'India')";
            page.assertTooltips("Retention by country", oracle.queryCurves("segment", countries));
            page.selectFilterValue("platform", "ios");
            page.applyFilters();
            page.assertTable(SUMMARY, createAppOracle("week", "platform = 'ios'", "true").querySummary(countries, List.of(1, 4, 12)));
        }

        @Test
        void testMonthlyTabWithDates()
                throws Exception
        {
            page.openDashboard("app", "By month");
            DashboardOracle oracle = createAppOracle("month", "true", "true");
            page.assertTable("Retention by month, in percent", oracle.queryRateGrid("true"));
            // December is not over
            assertThat(page.readHeader("Retention by month, in percent")).startsWith("Cohort", "Users", "Month 0").endsWith("Month 10");

            page.selectDates("2024-03-15", "2024-06-15");
            page.applyFilters();
            String wholeMonths = "cohort IN (DATE '2024-04-01', DATE '2024-05-01')";
            page.assertTable("Retention by month, in percent", oracle.queryRateGrid(wholeMonths));
            page.assertTable(SUMMARY, oracle.querySummary(wholeMonths, List.of(1, 3, 12)));
            assertThat(page.awaitRows(SUMMARY).getFirst()).startsWith("2024-04-01", "2024-05-31");
            page.assertTooltips("Growth", queryGrowthTooltips(APP_EVENTS, "month", wholeMonths.replace("cohort", "period")));
        }

        @Test
        void testRevenueTab()
                throws Exception
        {
            page.openDashboard("app", "Revenue");
            DashboardOracle oracle = createAppOracle("month", "true", "true");
            page.assertTooltips("Revenue bridge:", queryBridgeTooltips(buildBridgeSql(EVENTS.formatted("country", "true", "true", APP_EVENTS), APP_END)));
            String ratioSql = "CAST(sum(%s) AS double) / sum(%s)";
            page.assertTable("Net revenue retention", oracle.queryCohortGrid(ratioSql.formatted("amount", "first_amount"), WHOLE_PERCENT, "true"));
            assertOneColorScale("Net revenue retention");
            page.openTab("Gross retention");
            page.assertTable("Gross revenue retention", oracle.queryCohortGrid(ratioSql.formatted("kept_amount", "first_amount"), WHOLE_PERCENT, "true"));
            page.openTab("Lifetime value");
            page.assertTable("Lifetime value", oracle.queryCohortGrid(ratioSql.formatted("total_amount", "size"), AMOUNT, "true"));
            assertOneColorScale("Lifetime value");

            List<List<String>> drill = page.drillToDetail("Lifetime value", "2024-12");
            List<String> columns = drill.getFirst();
            List<String> cells = drill.getLast();
            assertThat(columns).contains("amount", "cumulative_amount", "initial_amount", "kept_amount");
            String amountSql =
                    """
                    SELECT CAST(sum(spent) AS double)
                    FROM (SELECT sum(amount) AS spent FROM app.events WHERE country = ? AND platform = ? GROUP BY user_id HAVING min(dt) >= '2024-12')
                    """;
            SqlClient.Result expected = client.execute(amountSql, cells.get(columns.indexOf("country")), cells.get(columns.indexOf("platform")));
            assertThat(Double.valueOf(cells.get(columns.indexOf("amount")))).isEqualTo(expected.rows().getFirst().getFirst());
        }

        @Test
        void testExploreTab()
                throws Exception
        {
            page.openDashboard("app", "Explore");
            page.openTab("Weeks");
            String summary = "Start-to-return retention of all cohorts below: the whole weeks";
            page.assertTable(summary, createAppOracle("week", "true", "true").querySummary("true", List.of(1, 4, 12)));
            page.selectFilterValue("Start event", "add_to_cart");
            page.selectFilterValue("Return event", "purchase");
            page.applyFilters();
            DashboardOracle pair = createAppOracle("week", "event_name = 'add_to_cart'", "event_name = 'purchase'");
            page.assertTable("Start-to-return retention by week, in percent", pair.queryRateGrid("true"));
            String chartQuerySql = "SELECT max(query) FROM system.runtime.queries WHERE user = 'superset' AND regexp_like(query, 'add_to_cart(?s:.*)purchase')";
            assertScansOnlyPair((String) client.queryValue(chartQuerySql));
            page.assertTooltips("Start-to-return retention of all cohorts together", pair.queryCurves("'Retention'", "true"));
            page.saveScreenshot("dashboard-explore");
            page.openTab("Users");
            page.assertTable("Start-to-return retention by week, in users", pair.queryCountGrid());
            page.openTab("By country");
            page.assertTooltips("Start-to-return retention by country", pair.queryCurves("segment", "true"));

            DashboardOracle features = DashboardOracle.create(client, EVENTS.formatted("event_name", "true", "true", APP_EVENTS), "week", APP_END, 26, "true");
            page.assertTable("Features side by side", features.querySegmentGrid());
            page.openTab("Feature curves");
            page.selectFilterValue("Features", "search");
            page.selectFilterValue("Features", "invite");
            page.applyFilters();
            page.assertTooltips("Repeated use by feature", features.queryCurves("segment", "segment IN ('search', 'invite')"));

            DoubleFunction<String> difference = value -> (value < 0 ? "" : "+") + PERCENT.apply(value);
            List<DoubleFunction<String>> formats = List.of(
                    COUNT, COUNT, PERCENT, PERCENT, difference, difference, difference, value -> formatNumber(value, 1), AMOUNT);
            page.assertTable("Top predictors", queryTable(client, readResource("dashboard-predictors.sql"), formats));
        }

        @Test
        void testBenchmarkQueries()
                throws Exception
        {
            List<String> queries = List.copyOf(ExploreQueries.build(client.getConnection(), "retention", "app", "add_to_cart", "purchase").values());
            assertThat(queries).hasSize(5);
            assertScansOnlyPair(queries.getFirst());
            for (String query : queries) {
                assertThat(client.execute(query).rows()).as(query).isNotEmpty();
            }
        }

        @Test
        void testSubscriptionSource()
                throws Exception
        {
            String events =
                    """
                    SELECT user_id, day, 'all' AS segment, true AS is_start, true AS is_return, monthly_price AS amount
                    FROM app.subscriptions
                    CROSS JOIN (
                        SELECT last_day_of_month(date_add('month', -age, current_date)) AS day FROM UNNEST(sequence(1, 40)) AS ages (age))
                    WHERE start_date <= day AND coalesce(day < end_date, true)
                    """;
            String endSql = "date_trunc('month', current_date)";
            DashboardOracle oracle = DashboardOracle.create(client, events, "month", endSql, 24, "true");
            String bridge = buildBridgeSql(events, endSql);
            page.openDashboard("billing", "Revenue");
            assertThat(page.readMainTabs()).containsExactly("Revenue", "Customers", "Forecast");
            assertThat(page.awaitRows(HEALTH).getFirst()).startsWith("Up to date");
            page.assertTooltips("MRR bridge:", queryBridgeTooltips(bridge));
            page.assertTooltips("MRR of each month", queryTooltips(client, "SELECT month, 'Closing', closing FROM (%s)".formatted(bridge), AMOUNT));
            String trailing = "SELECT month, name, value FROM (%s), UNNEST(ARRAY['NRR', 'GRR'], ARRAY[nrr, grr]) AS series (name, value) WHERE nrr IS NOT NULL"
                    .formatted(bridge);
            page.assertTooltips("Trailing 12-month", queryTooltips(client, trailing, PERCENT));
            List<DoubleFunction<String>> formats = List.of(AMOUNT, AMOUNT, AMOUNT, AMOUNT, AMOUNT, AMOUNT, AMOUNT, PERCENT);
            page.assertTable("MRR bridge, in numbers", queryTable(client, bridge + " ORDER BY 1 DESC", formats));
            page.saveScreenshot("dashboard-mrr");

            page.openTab("Customers");
            page.assertTable("Retention by month, in percent", oracle.queryRateGrid("true"));

            // the fit has no equivalent in plain SQL, so the view is the reference
            page.openTab("Forecast");
            String forecast =
                    """
                    SELECT period_offset, name, value
                    FROM retention.billing.forecast_monthly, UNNEST(ARRAY['Observed', 'Forecast'], ARRAY[observed_rate, forecast_rate]) AS series (name, value)
                    WHERE value IS NOT NULL
                    """;
            page.assertTooltips("Customers who stay", queryTooltips(client, forecast, PERCENT));
            String headlines =
                    """
                    SELECT rates[13], rates[25], rates[61], reduce(slice(rates, 1, 60), 0e0, (total, rate) -> total + rate, total -> total), error
                    FROM (SELECT array_agg(forecast_rate ORDER BY period_offset) AS rates, max(holdout_error) AS error FROM retention.billing.forecast_monthly)
                    """;
            page.assertTable("Forecast for", queryTable(client, headlines, List.of(PERCENT, PERCENT, PERCENT, value -> formatNumber(value, 1), PERCENT)));
        }

        @Test
        void testViewSets()
                throws Exception
        {
            page.openDashboard("warehouse", "By day");
            String starts =
                    """
                    SELECT device_id AS user_id, date(dt) AS day, 'all' AS segment, true AS is_start, false AS is_return, 0 AS amount
                    FROM dws.dws_member_add_day
                    UNION ALL
                    SELECT device_id, date(dt), 'all', false, true, 0 FROM dws.dws_member_start_day
                    """;
            int maxDays = (Integer) client.queryValue("SELECT max_days FROM retention.warehouse.declaration");
            DashboardOracle warehouse = DashboardOracle.create(client, starts, "day", "DATE '2025-01-01'", Math.min(maxDays, 30), "true");
            page.assertTable("Retention by day, in percent", warehouse.queryRateGrid("true"));

            page.openDashboard("firebase", "By month");
            String engagements = EVENTS.formatted("'all'", "event_name <> 'share'", "event_name <> 'share'", APP_EVENTS);
            DashboardOracle firebase = DashboardOracle.create(client, engagements, "month", APP_END, 30, "true");
            page.assertTable("Retention by month, in percent", firebase.queryRateGrid("true"));
            page.openTab("Users");
            page.assertTable("Retention by month, in users", firebase.queryCountGrid());
            assertThat(page.readMainTabs()).containsExactly("By day", "By week", "By month");
        }

        @Test
        void testGapsAndMarkup()
                throws Exception
        {
            // 5 March is missing, and the week of 18 March but for its Sunday
            client.execute(
                    """
                    CREATE TABLE app.outages AS
                    SELECT user_id, date(dt) AS event_time, dt, amount, if(event_name = 'search', '<i>search</i>', 'other') AS event_name,
                        CASE country WHEN 'Germany' THEN '<b>Köln</b>' WHEN 'Japan' THEN NULL ELSE 'Other' END AS city
                    FROM app.compact_events
                    WHERE dt <= '2024-04-10' AND dt <> '2024-03-05' AND dt NOT BETWEEN '2024-03-18' AND '2024-03-23'
                    """);
            client.execute("CREATE SCHEMA retention.outages WITH (source = 'hive.app.outages', segments = ARRAY['city'], event_name = 'event_name')");
            servers.importDashboard("outages");
            String events = EVENTS.formatted("coalesce(replace(city, '<', '<' || chr(8288)), '(no value)')", "true", "true", "app.outages");
            String endSql = "DATE '2024-04-10'";
            String hasDataSql = "period <> DATE '2024-03-05' AND period NOT BETWEEN DATE '2024-03-18' AND DATE '2024-03-23'";

            page.openDashboard("outages", "By day");
            assertThat(page.awaitRows(HEALTH).getFirst()).containsSequence("7", "2024-03-23");
            DashboardOracle days = DashboardOracle.create(client, events, "day", endSql, 30, hasDataSql);
            page.assertTable("Retention by day, in percent", days.queryRateGrid("true"));
            page.assertTable(SUMMARY, days.querySummary("true", List.of(1, 7, 30)));
            page.assertTooltips("Retention by city", days.queryCurves("segment", "true"));
            String comparableDays = "period < %s AND %s AND %s".formatted(endSql, hasDataSql, hasDataSql.replace("period", "period - INTERVAL '1' DAY"));
            page.assertTooltips("Growth", queryGrowthTooltips("app.outages", "day", comparableDays));

            page.openDashboard("outages", "By week");
            page.selectFilterValue("city", CITY);
            page.applyFilters();
            DashboardOracle weeks = DashboardOracle.create(client, events, "week", endSql, 26, hasDataSql);
            page.assertTable("Retention by week, in percent", weeks.queryRateGrid("segment = '%s'".formatted(CITY)));
            page.saveScreenshot("dashboard-gaps");
            assertThat(page.drillToDetail("Retention by week, in percent", "2024-04-01").getLast()).contains(CITY).doesNotContain("Köln");

            page.openDashboard("outages", "Explore");
            page.selectFilterValue("Start event", SEARCH_EVENT);
            page.applyFilters();
            String searches = EVENTS.formatted("'all'", "event_name <> 'other'", "true", "app.outages");
            String title = "Start-to-return retention by day, in percent";
            page.assertTable(title, DashboardOracle.create(client, searches, "day", endSql, 30, hasDataSql).queryRateGrid("true"));
            assertThat(page.drillToDetail(title, "2024-04-09").getLast()).contains(SEARCH_EVENT).doesNotContain("search");
        }

        @Test
        void testImportAfterNewData()
                throws Exception
        {
            servers.queryMetadata("INSERT INTO dbs (database_name, sqlalchemy_uri, uuid) VALUES ('Trino', 'trino://me@127.0.0.1:1/mine', randomblob(16))");
            servers.queryMetadata("INSERT INTO dashboards (dashboard_title, slug, uuid) VALUES ('Mine', 'retention', randomblob(16))");
            client.execute("CREATE TABLE app.orders AS SELECT user_id, dt AS event_time, amount FROM app.compact_events WHERE dt < '2024-01-10'");
            client.execute("CREATE SCHEMA retention.orders WITH (source = 'hive.app.orders', amount = 'amount')");
            servers.importDashboard("orders");
            String countsSql = "SELECT (SELECT count(*) FROM slices), (SELECT count(*) FROM tables), (SELECT count(*) FROM dbs), count(*) FROM dashboards";
            String styleSql = "SELECT css FROM dashboards WHERE slug = 'trino-retention-orders'";
            String counts = servers.queryMetadata(countsSql);
            String style = servers.queryMetadata(styleSql);

            client.execute("INSERT INTO app.orders SELECT user_id, dt, amount FROM app.compact_events WHERE dt BETWEEN '2024-01-10' AND '2024-03-10'");
            servers.importDashboard("orders");
            assertThat(servers.queryMetadata(countsSql)).isEqualTo(counts);
            assertThat(servers.queryMetadata(styleSql)).as("the color scales").isNotEqualTo(style);
            String otherObjectsSql = "SELECT sqlalchemy_uri, dashboard_title FROM dbs, dashboards WHERE database_name = 'Trino' AND slug = 'retention'";
            assertThat(servers.queryMetadata(otherObjectsSql)).isEqualTo("[('trino://me@127.0.0.1:1/mine', 'Mine')]");
            // Superset's lists, which other tests load, must not meet these incomplete rows
            servers.queryMetadata("DELETE FROM dbs WHERE database_name = 'Trino'");
            servers.queryMetadata("DELETE FROM dashboards WHERE slug = 'retention'");
        }

        @Test
        void testCookbookInSqlLab()
                throws Exception
        {
            List<String> statements = CodeBlock.read("docs/cookbook.md").stream()
                    .filter(block -> block.language().equals("sql"))
                    .flatMap(block -> SqlScript.split(block.text()).stream())
                    .toList();
            assertThat(statements).hasSizeGreaterThan(20);
            for (String statement : statements) {
                // the connection is read-only
                if (statement.startsWith("CREATE")) {
                    client.execute(statement);
                }
                else {
                    assertThat(page.countSqlLabRows(statement)).as(statement).isPositive();
                }
            }
        }

        private DashboardOracle createAppOracle(String unit, String isStartSql, String isReturnSql)
                throws SQLException
        {
            String events = EVENTS.formatted("country", isStartSql, isReturnSql, APP_EVENTS);
            return DashboardOracle.create(client, events, unit, APP_END, MAX_OFFSETS.get(unit), "true");
        }

        private void assertScansOnlyPair(String chartSql)
                throws SQLException
        {
            List<String> scans = ((String) client.queryValue("EXPLAIN " + chartSql)).lines()
                    .filter(line -> line.contains("Scan") && line.contains("has_names"))
                    .toList();
            assertThat(scans).satisfiesExactlyInAnyOrder(
                    scan -> assertThat(scan).containsPattern("event_name\\w* = varchar 'add_to_cart'"),
                    scan -> assertThat(scan).containsPattern("event_name\\w* = varchar 'purchase'"));
        }

        private void assertOneColorScale(String title)
        {
            List<Double> opacities = page.readShades(title).stream()
                    .sorted(Comparator.comparingDouble(cell -> cell.getFirst().doubleValue()))
                    .map(cell -> cell.getLast().doubleValue())
                    .toList();
            assertThat(opacities).as("the opacities of %s, by value", title).isSorted();
            assertThat(opacities.getLast() - opacities.getFirst()).isGreaterThan(0.3);
        }

        // The tooltip of a stacked bar omits zeros
        private Map<String, List<String>> queryGrowthTooltips(String table, String unit, String condition)
                throws SQLException
        {
            String sql =
                    """
                    SELECT substr(CAST(period AS varchar), 1, %4$s), name, sum(value)
                    FROM (
                        SELECT active, date_add('%2$s', 1, active) AS following,
                            lag(active) OVER (PARTITION BY user_id ORDER BY active) AS previous,
                            lead(active) OVER (PARTITION BY user_id ORDER BY active) AS next
                        FROM (SELECT DISTINCT user_id, date_trunc('%2$s', date(dt)) AS active FROM %1$s))
                    CROSS JOIN UNNEST(
                        ARRAY[active, following],
                        ARRAY[if(previous IS NULL, 'New', if(date_add('%2$s', 1, previous) = active, 'Retained', 'Resurrected')), 'Churned'],
                        ARRAY[1, if(next = following, 0, -1)]) AS changes (period, name, value)
                    WHERE value <> 0 AND %3$s
                    GROUP BY 1, 2
                    """.formatted(table, unit, condition, unit.equals("month") ? 7 : 10);
            return queryTooltips(client, sql, COUNT);
        }

        private Map<String, List<String>> queryBridgeTooltips(String bridgeSql)
                throws SQLException
        {
            String sql =
                    """
                    SELECT month, name, value
                    FROM (%s), UNNEST(
                        ARRAY['New', 'Reactivated', 'Expansion', 'Contraction', 'Churned'],
                        ARRAY[new, reactivated, expansion, contraction, churned]) AS series (name, value)
                    WHERE value <> 0
                    """.formatted(bridgeSql);
            return queryTooltips(client, sql, AMOUNT);
        }

        private static String buildBridgeSql(String eventsSql, String endSql)
                throws IOException
        {
            return readResource("dashboard-bridge.sql").formatted(eventsSql, endSql);
        }

        private static String readResource(String name)
                throws IOException
        {
            return Resources.toString(Resources.getResource(name), UTF_8);
        }
    }
}
