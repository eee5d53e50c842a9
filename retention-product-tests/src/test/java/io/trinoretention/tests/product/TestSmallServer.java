package io.trinoretention.tests.product;

import io.trino.jdbc.TrinoConnection;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.NodeLayout;
import io.trinoretention.launcher.server.ServerOptions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;

import static io.trinoretention.launcher.Polling.waitUntil;
import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.JdbcRows.row;
import static io.trinoretention.tests.product.TestingServers.createTempDirectory;
import static io.trinoretention.tests.product.TestingServers.dumpClassHistogram;
import static io.trinoretention.tests.product.TestingServers.dumpThreads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * A server with a small heap, a Turkish locale, a zone far from UTC, the sample access rules, and a second catalog with low limits.
 */
@TestInstance(PER_CLASS)
@Timeout(120)
@Tag("operations")
final class TestSmallServer
{
    private static final String EXECUTION_CLASS = AnalysisExecution.class.getName();
    private static final String NUMBERS = "TABLE(sequence(1, %s)) AS numbers (id)";

    private LocalServer server;
    private SqlClient client;

    @BeforeAll
    void start()
            throws Exception
    {
        ServerOptions options = ServerOptions.of(createTempDirectory())
                .withJvmOptions(List.of("-Xmx1g", "-XX:G1HeapRegionSize=4M", "-Duser.language=tr", "-Duser.country=TR", "-Duser.timezone=Pacific/Kiritimati"))
                // each running split holds up to 23 MB, so without a cap the machine would decide which limit a query meets first
                .withProperties("query.max-memory-per-node=150MB", "task.max-drivers-per-task=3", "sink.max-buffer-size=2MB", "exchange.max-buffer-size=2MB");
        server = LocalServer.start(options, nodeDirectory -> {
            NodeLayout.installPlugin(nodeDirectory, options);
            Files.write(nodeDirectory.resolve("etc/catalog/strict.properties"), List.of(
                    "connector.name=retention",
                    "retention.max-cells=5",
                    "retention.max-memory-per-node=2MB"));
            Files.copy(ProjectFiles.resolve("etc/access-control.properties"), nodeDirectory.resolve("etc/access-control.properties"));
            String rules = Files.readString(ProjectFiles.resolve("etc/rules.json"));
            Files.writeString(nodeDirectory.resolve("etc/rules.json"), rules.replace("\"catalog\": \"retention", "\"catalog\": \"strict|retention"));
            NodeLayout.installConnectors(nodeDirectory, options);
            return LocalServer.buildCommand(options);
        });
        client = server.connect();
    }

    @AfterAll
    void stop()
            throws SQLException
    {
        client.close();
        server.close();
    }

    @AfterEach
    void assertNextQueryWorks()
            throws SQLException
    {
        assertThat(client.queryValue("SELECT retained FROM TABLE(strict.system.retention(TABLE(SELECT 1 AS user_id, '20240301' AS event_time), 'day', 1))"))
                .isEqualTo(1L);
    }

    @Test
    void testLocaleAndZone()
            throws SQLException
    {
        client.getConnection().unwrap(TrinoConnection.class).setTimeZoneId("Pacific/Pago_Pago");

        assertThat(queryRows(
                client,
                """
                SELECT * FROM TABLE(retention(
                    source => TABLE(
                        SELECT 1 AS "USER_ID", * FROM (VALUES ('2024-03-07 23:30 ASIA/ISTANBUL', 'I'), ('2024-03-14 23:30', 'i')) t ("EVENT_TIME", "CITY_ID")),
                    granularity => 'WEEK', max_offset => 1, cohorts => 'FIRST_TIME', week_start => 'FRIDAY', alignment => 'elapsed_time',
                    segment_by => DESCRIPTOR(city_id), segment_value => 'MIN'))"""))
                .containsExactlyInAnyOrder(
                        row(LocalDate.of(2024, 3, 1), "I", 0, 1L, 1L, 1.0, false),
                        row(LocalDate.of(2024, 3, 1), "I", 1, 1L, 1L, 1.0, false));
        String lateEvent = "SELECT cohort FROM TABLE(retention(TABLE(SELECT 1 AS user_id, TIMESTAMP '2024-03-07 23:30:00' AS event_time), 'day', 0))";
        assertThat(queryRows(client, lateEvent)).containsExactly(row(LocalDate.of(2024, 3, 7)));
    }

    @Test
    void testSampleAccessRules()
            throws SQLException
    {
        client.execute("CREATE SCHEMA hive.reports");
        client.execute(
                """
                CREATE VIEW hive.reports.grid SECURITY DEFINER AS
                SELECT * FROM TABLE(retention.system.retention(TABLE(SELECT retention_activity(1, '20240301') AS activity), 'day', 0))
                """);

        try (SqlClient analyst = new SqlClient(server.getJdbcUrl().replace("user=admin", "user=analyst"))) {
            assertThat(analyst.queryValue("SELECT retained FROM hive.reports.grid")).isEqualTo(1L);
            assertThat(analyst.queryValue("SELECT retained FROM TABLE(retention(TABLE(SELECT retention_activity(1, '20240301') AS activity), 'day', 0))"))
                    .isEqualTo(1L);
            assertThatThrownBy(() -> analyst.execute("DROP VIEW hive.reports.grid")).hasMessageContaining("Access Denied");
        }
    }

    @Test
    void testMillionsOfSegments()
    {
        assertQueryFails(
                """
                SELECT * FROM TABLE(retention(
                    source => TABLE(SELECT id AS user_id, DATE '2024-03-01' AS event_time FROM %s),
                    granularity => 'day', max_offset => 10000, segment_by => DESCRIPTOR(user_id)))
                """.formatted(NUMBERS.formatted(3_000_000)),
                "segment_by has more than 100,000 different values",
                "Use fewer columns in segment_by");
    }

    @Test
    void testTooManyCells()
    {
        assertQueryFails(
                """
                SELECT * FROM TABLE(retention(
                    source => TABLE(SELECT id AS user_id, DATE '1990-01-01' AS event_time, id %% 50000 AS city FROM %s),
                    granularity => 'day', max_offset => 10000, as_of => current_date, segment_by => DESCRIPTOR(city)))""".formatted(NUMBERS.formatted(100_000)),
                "The result would have 500,050,000 cells (50,000 pairs of cohort and segment, with up to 10,001 offsets each), " +
                        "and retention.max-cells allows 10,000,000",
                "Reduce max_offset");
    }

    @Test
    void testLimitsOfAnotherCatalog()
    {
        assertQueryFails(
                "SELECT * FROM TABLE(strict.system.retention(TABLE(SELECT 1 AS user_id, * FROM (VALUES '20240301', '20240306') t (event_time)), 'day', 30))",
                "would have 6 cells");
        assertQueryFails(
                "SELECT * FROM TABLE(strict.system.retention(TABLE(SELECT retention_activity(id, '20240301') AS activity FROM %s), 'day', 0))"
                        .formatted(NUMBERS.formatted(200_000)),
                "retention.max-memory-per-node allows 2MB",
                "retention_by_shard");
    }

    @Test
    void testOversizedValue()
    {
        assertQueryFails(
                "SELECT retention_activity(id, '20240301') FROM " + NUMBERS.formatted(1_000_000_000),
                "would exceed 8,000,000 bytes",
                "Use more shards");
    }

    @Test
    void testAggregateMemoryIsAccounted()
    {
        assertQueryFails(
                "SELECT retention_activity(id, '20240301') FROM %s GROUP BY retention_shard(id)".formatted(NUMBERS.formatted(1_000_000_000)),
                "Query exceeded per-node memory limit of 150MB",
                "HashAggregationOperator");
    }

    @ParameterizedTest
    @ValueSource(strings = {
            """
            SELECT * FROM TABLE(retention(
                source => TABLE(SELECT id AS user_id, date_add('day', id, DATE '1990-01-01') AS event_time FROM %s),
                granularity => 'day', max_offset => 9999, as_of => DATE '2024-01-01'))
            """,
            """
            SELECT * FROM TABLE(retention(
                source => TABLE(SELECT id AS user_id, DATE '2024-01-01' AS event_time, lpad(CAST(id AS varchar), 40000, 'x') AS wide FROM %s),
                granularity => 'day', max_offset => 9, as_of => DATE '2024-02-01', segment_by => DESCRIPTOR(wide)))
            """,
    })
    void testPausedClients(String query)
            throws Exception
    {
        // each holds 40 MB that Trino does not see, so without the budget they would fill the heap
        List<PausedClient> paused = new ArrayList<>();
        try {
            for (int count = 0; count < 8; count++) {
                paused.add(new PausedClient(server.getPort(), query.formatted(NUMBERS.formatted(999))));
            }
            assertThat(dumpClassHistogram(server)).containsPattern(" [1-5] +\\d+ +" + Pattern.quote(EXECUTION_CLASS) + "\n");
            assertThat(client.execute(query.formatted(NUMBERS.formatted(999)) + " LIMIT 1").rows()).hasSize(1);
            assertThat(paused.getFirst().readFinalResponse()).contains("This call was idle");
        }
        finally {
            for (PausedClient pausedClient : paused) {
                pausedClient.cancel();
            }
        }
    }

    @Test
    void testDeclaredSourceWithManySegments()
            throws SQLException
    {
        // dense daily growth counters for these segments would take 260 MB, and the limit is 205 MB
        client.execute("CREATE SCHEMA iceberg.many_segments");
        client.execute(
                """
                CREATE TABLE iceberg.many_segments.events AS
                SELECT id %% 15000 AS user_id, date_add('day', id / 15000 * 120, DATE '2023-01-01') AS event_time, id %% 15000 AS city
                FROM %s WHERE id < 60000""".formatted(NUMBERS.formatted(60_000)));
        client.execute("CREATE SCHEMA retention.many_segments WITH (source = 'iceberg.many_segments.events', segments = ARRAY['city'], shards = 4)");

        assertThat(queryRows(client, "SELECT count(*), sum(active_users) FROM retention.many_segments.growth_daily")).containsExactly(row(5_414_880L, 59_999L));
    }

    @Test
    void testLargeCallsRunSequentially()
            throws Exception
    {
        // each call holds 108 MB, the limit is 205 MB, and the small queries run meanwhile
        String call =
                """
                SELECT cohort_size FROM TABLE(retention(
                    source => TABLE(SELECT id AS user_id, DATE '2010-01-01' AS event_time, id AS city, 1 AS price FROM %s),
                    granularity => 'day', max_offset => 2999, as_of => DATE '2024-01-01', segment_by => DESCRIPTOR(city), amount => DESCRIPTOR(price)))
                """.formatted(NUMBERS.formatted(1000));
        try (ExecutorService executor = Executors.newFixedThreadPool(2)) {
            List<Future<Object>> results = List.of(
                    executor.submit(() -> queryWithNewClient("SELECT sum(cohort_size) FROM (%1$s UNION ALL %1$s)".formatted(call))),
                    executor.submit(() -> queryWithNewClient("SELECT sum(cohort_size) FROM (%s)".formatted(call))));
            do {
                assertNextQueryWorks();
            }
            while (!results.stream().allMatch(Future::isDone));
            assertThat(results.get(0).get()).isEqualTo(2000L * 3000);
            assertThat(results.get(1).get()).isEqualTo(1000L * 3000);
        }
    }

    @Test
    void testDeclaredSourceAboveMemoryLimit()
            throws SQLException
    {
        client.execute("CREATE SCHEMA iceberg.never_fits");
        client.execute("CREATE TABLE iceberg.never_fits.events AS SELECT id AS user_id, DATE '2024-03-01' AS event_time FROM " + NUMBERS.formatted(200_000));
        client.execute("CREATE SCHEMA strict.never_fits WITH (source = 'iceberg.never_fits.events', store = 'iceberg.never_fits.store', shards = 1)");

        assertThatThrownBy(() -> client.execute("TABLE strict.never_fits.first_load"))
                .hasMessageContainingAll("allows 2MB, so a retry will fail too", "Declare the source with fewer segment values", "more shards")
                .hasMessageNotContaining("by_shard");
    }

    @Test
    void testCancellation()
            throws Exception
    {
        // every user joins 4,000 cohorts and returns to each every day, which takes minutes to count
        String sql =
                """
                SELECT count(*) FROM TABLE(retention(
                    source => TABLE(SELECT retention_activity(id / 4000, date_add('day', id %% 4000, DATE '2010-01-01')) AS activity FROM %s),
                    granularity => 'day', max_offset => 4000, cohorts => 'recurring'))""".formatted(NUMBERS.formatted(12_000_000));
        try (ExecutorService executor = Executors.newSingleThreadExecutor(); Statement statement = client.getConnection().createStatement()) {
            Future<Boolean> query = executor.submit(() -> statement.execute(sql) && statement.getResultSet().next());
            assertThat(waitUntil(Duration.ofSeconds(60), () -> dumpThreads(server).contains(EXECUTION_CLASS + ".")))
                    .as("the analysis starts")
                    .isTrue();
            assertThat(dumpClassHistogram(server)).contains(EXECUTION_CLASS + "\n");
            statement.cancel();

            assertThatThrownBy(query::get).hasCauseInstanceOf(SQLException.class);
            assertThat(waitUntil(Duration.ofSeconds(15), () -> !isCoreCodeRunning() && !dumpClassHistogram(server).contains(EXECUTION_CLASS + "\n")))
                    .as("the analysis stops and is garbage collected")
                    .isTrue();
        }
    }

    private boolean isCoreCodeRunning()
            throws IOException, InterruptedException
    {
        return dumpThreads(server).contains(RetentionException.class.getPackageName());
    }

    private Object queryWithNewClient(String sql)
            throws SQLException
    {
        try (SqlClient newClient = server.connect()) {
            return newClient.queryValue(sql);
        }
    }

    private void assertQueryFails(String sql, String... expectedMessageParts)
    {
        assertThatThrownBy(() -> client.execute(sql)).hasMessageContainingAll(expectedMessageParts);
    }
}
