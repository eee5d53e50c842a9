package io.trinoretention.tests.product;

import com.google.common.collect.ImmutableMap;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.SqlScript;
import io.trinoretention.launcher.server.LocalCatalogService;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;

import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.JdbcRows.row;
import static io.trinoretention.tests.product.TestingServers.createTempDirectory;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * {@code bin/refresh} and the upgrades on real catalog services. The tests run one after another, so that only one service runs beside Trino.
 */
@Tag("catalogs")
final class TestCatalogs
{
    private static final String RELEASE_DIRECTORY = "trino-retention-plugin/src/test/resources/release-";
    private static final String STAGING_MESSAGE = "through a staging table";
    private static final String SET_GC_DISABLED = "ALTER TABLE shop.store SET PROPERTIES extra_properties = map(ARRAY['gc.enabled'], ARRAY['false'])";

    private static CatalogServer server;

    @BeforeAll
    static void startServer()
            throws Exception
    {
        server = new CatalogServer();
    }

    @AfterAll
    static void stopServer()
    {
        server.close();
    }

    @Test
    void testHiveMetastore()
            throws Exception
    {
        try (LocalCatalogService service = LocalCatalogService.startHiveMetastore(createTempDirectory())) {
            assertLifecycle(service, true);
        }
    }

    @Test
    void testRestCatalog()
            throws Exception
    {
        try (LocalCatalogService service = LocalCatalogService.startRestCatalog(createTempDirectory())) {
            assertLifecycle(service, false);
        }
    }

    @Test
    void testJdbcCatalog()
            throws Exception
    {
        try (LocalCatalogService service = LocalCatalogService.startPostgreSql(createTempDirectory())) {
            assertLifecycle(service, false);
        }
    }

    @Test
    void testOverlappingRunsOnRestCatalog()
            throws Exception
    {
        try (LocalCatalogService service = LocalCatalogService.startRestCatalog(createTempDirectory());
                CommitDelayingProxy proxy = new CommitDelayingProxy(service.getCatalogProperties().get("iceberg.rest-catalog.uri"));
                SqlClient client = server.connectToNewCatalog(withProperty(service.getCatalogProperties(), "iceberg.rest-catalog.uri", proxy.getUri()))) {
            createStore(client);
            client.execute("SET SESSION retention.erase = ARRAY['b']");
            client.execute("CREATE TABLE shop.erased AS SELECT * FROM retention.shop.erase");

            CompletableFuture<Void> blockedCommit = proxy.blockNextCommit();
            FutureTask<CommandResult> refresh = new FutureTask<>(createJob("shop", "admin")::run);
            Thread.startVirtualThread(refresh);
            blockedCommit.get(2, MINUTES);

            assertThat(createJob("shop", "admin").run("--erase", "b").assertFailed()).contains("is locked by query").doesNotContain("Found and erased");
            // the commit of an erasure on another cluster, which the lock does not cover
            client.execute("CREATE OR REPLACE TABLE shop.store AS SELECT * FROM shop.erased");
            proxy.releaseCommit();
            assertThat(refresh.get(2, MINUTES).assertFailed()).contains("Another run wrote the store", "Repeat any erasure");

            client.execute("DELETE FROM shop.events WHERE user_id = 'b'");
            assertThat(createJob("shop", "admin").run("--erase", "b").assertSucceeded()).contains("Found and erased 1 of 1 users");
        }
    }

    @Test
    void testRestCatalogThatForbidsCleanup()
            throws Exception
    {
        try (LocalCatalogService service = LocalCatalogService.startRestCatalog(createTempDirectory());
                SqlClient client = server.connectToNewCatalog(withProperty(service.getCatalogProperties(), "iceberg.allowed-extra-properties", "*"))) {
            createStore(client);
            client.execute(SET_GC_DISABLED);
            // as if the service had set the property
            server.replaceCatalog("iceberg", service.getCatalogProperties());

            assertThat(createJob("shop", "admin").run().assertSucceeded()).contains("refresh: partitions read 0", "gc.enabled = false");
            assertThat(readProperty(client, "gc.enabled")).containsExactly(row("false"));
        }
    }

    @Test
    void testNessieBranchKeepsItsFiles()
            throws Exception
    {
        try (LocalCatalogService service = LocalCatalogService.startNessie(createTempDirectory());
                SqlClient client = server.connectToNewCatalog(service.getCatalogProperties())) {
            createStore(client);
            // a branch that is created now refers to these files
            List<Path> files = listDataFiles(client);

            assertThat(createJob("shop", "admin").run().assertSucceeded()).contains("refresh: partitions read 0", "Nessie branches");
            assertThat(createJob("shop", "admin").run("--keep", "0s").assertFailed()).contains("--keep has no effect");
            assertThat(listDataFiles(client)).doesNotContainAnyElementsOf(files);
            assertThat(files).allMatch(Files::exists);
        }
    }

    @Test
    void testOrdinaryUserAndLongerMinimumRetention()
            throws Exception
    {
        Map<String, String> properties = withProperty(server.getFileMetastoreProperties(), "iceberg.expire-snapshots.min-retention", "30d");
        try (SqlClient client = server.connectToNewCatalog(withProperty(properties, "iceberg.allowed-extra-properties", "gc.enabled"))) {
            createStore(client);
            // a user of its own, since the server's query history spans all tests
            RefreshJob job = createJob("shop", "cron");
            assertThat(job.run().assertSucceeded())
                    .contains("refresh: partitions read 0", "Not allowed to set iceberg.dynamic_filtering_wait_timeout")
                    .doesNotContain("hive.dynamic_filtering_wait_timeout");
            assertThat(queryRows(client, "SELECT regexp_extract(query, '\\w+\\(.*') FROM system.runtime.queries WHERE user = 'cron' AND query LIKE 'ALTER%'"))
                    .containsExactlyInAnyOrder(
                            row("expire_snapshots(retention_threshold => '30.00d')"),
                            row("remove_orphan_files(retention_threshold => '7d')"));

            client.execute("DELETE FROM shop.events WHERE user_id = 'b'");
            assertThat(job.run("--erase", "b", "--keep", "0s").assertFailed())
                    .contains("Found and erased 1 of 1 users", "Access Denied", "expire_snapshots_min_retention", "its old files were not removed");

            // this catalog drops a property that the statement does not repeat
            client.execute(SET_GC_DISABLED);
            createJob("shop", "admin").run().assertSucceeded();
            assertThat(readProperty(client, "gc.enabled")).containsExactly(row("false"));
            server.replaceCatalog("iceberg", properties);
            assertThat(createJob("shop", "admin").run().assertFailed()).contains("lost its property gc.enabled = false", "iceberg.allowed-extra-properties");
        }
    }

    private static void assertLifecycle(LocalCatalogService service, boolean comparesColumnTypes)
            throws Exception
    {
        // with the wait in the catalog's configuration, an ordinary user needs no session property of it
        Map<String, String> properties = withProperty(service.getCatalogProperties(), "iceberg.dynamic-filtering.wait-timeout", "10m");
        try (SqlClient client = server.connectToNewCatalog(properties)) {
            assertOperations(client, comparesColumnTypes);
            assertUpgradeFromSecondRelease(client, comparesColumnTypes);
            assertUpgradeFromFirstRelease(client);
        }
    }

    private static void assertOperations(SqlClient client, boolean comparesColumnTypes)
            throws Exception
    {
        RefreshJob job = createJob("shop", "job");
        String cohortQuery = "SELECT country, sum(retained) FROM retention.shop.retention_daily WHERE cohort < DATE '2024-04-01' GROUP BY 1";
        createEvents(client);
        declareSource(client, "'country'");
        assertThat(job.run("--first-load").assertSucceeded()).contains("rows added 4", "partitions archived 2");

        Object firstColumn = client.execute("DESCRIBE shop.store").rows().getFirst().getFirst();
        client.execute("COMMENT ON TABLE shop.store IS 'Zoë''s \\ history;\nWITH (\n   format = 1'");
        client.execute("ALTER TABLE shop.store SET PROPERTIES format_version = 3, max_commit_retry = 7, sorted_by = ARRAY['%s']".formatted(firstColumn));
        String tableClauses = readTableClauses(client);
        assertThat(tableClauses).contains("Zoë", "format_version = 3", "max_commit_retry = 7", "sorted_by");

        // the first day expires, and a new user arrives
        client.execute("DELETE FROM shop.events WHERE event_time = DATE '2024-03-01'");
        client.execute("INSERT INTO shop.events VALUES ('c', current_date - INTERVAL '2' DAY, 'FR', true)");
        assertThat(job.run().assertSucceeded()).contains("refresh: partitions read 1, rows added 1").doesNotContain("Not allowed");
        assertThat(queryRows(client, cohortQuery)).containsExactlyInAnyOrder(row("DE", 2L), row("US", 2L));

        // the new segment takes the position of the old one, with another type
        declareSource(client, "'is_paid', 'country'");
        assertThat(job.run("--rebuild").assertSucceeded().contains(STAGING_MESSAGE)).isEqualTo(comparesColumnTypes);
        assertThat(queryRows(client, "SELECT DISTINCT is_paid, country FROM retention.shop.retention_daily"))
                .containsExactlyInAnyOrder(row(null, "DE"), row(null, "US"), row(true, "FR"));

        client.execute("DELETE FROM shop.events WHERE user_id = 'a'");
        assertThat(job.run("--reload", "2024-03-02", "--force").assertSucceeded()).contains("rows removed 1");
        assertThat(queryRows(client, cohortQuery)).containsExactlyInAnyOrder(row("DE", 1L), row("US", 2L));

        List<Path> oldFiles = listDataFiles(client);
        client.execute("DELETE FROM shop.events WHERE user_id = 'b'");
        assertThat(createJob("shop", "admin").run("--erase", "b", "--keep", "0s").assertSucceeded()).contains("Found and erased 1 of 1 users");
        assertThat(queryRows(client, "SELECT user_id FROM retention.shop.user_ids")).containsExactlyInAnyOrder(row("a"), row("c"));
        assertThat(oldFiles).noneMatch(Files::exists);

        assertThat(readTableClauses(client)).isEqualTo(tableClauses);
        assertThat(queryRows(client, "SHOW TABLES FROM shop")).containsExactly(row("events"), row("store"));
    }

    private static void assertUpgradeFromSecondRelease(SqlClient client, boolean comparesColumnTypes)
            throws Exception
    {
        Path directory = ProjectFiles.resolve(RELEASE_DIRECTORY + "0.2.0/expired");
        client.execute("CREATE SCHEMA golden");
        client.execute("CREATE TABLE golden.expired_events AS " + Files.readString(directory.resolve("source.sql")));
        client.execute("CREATE TABLE golden.expired_store AS " + Files.readString(directory.resolve("store.sql")));
        // release 0.2.0 took this row for expired, but the partition of a future day stays live
        client.execute("INSERT INTO golden.expired_events VALUES ('future', TIMESTAMP '2999-01-01', true, true, 'US', 1, 1000, '2999-01-01')");
        Files.copy(directory.resolve("declaration.json"), server.getSourcesDirectory().resolve("golden_expired.json"));

        String output = createJob("golden_expired", "job").run().assertSucceeded();
        assertThat(output).contains("migration");
        assertThat(output.contains(STAGING_MESSAGE)).isEqualTo(comparesColumnTypes);
        for (String view : List.of("growth_weekly", "user_ids")) {
            assertThat(queryRows(client, "TABLE retention.golden_expired." + view))
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(queryRows(client, Files.readString(directory.resolve("views/%s.sql".formatted(view)))));
        }
    }

    private static void assertUpgradeFromFirstRelease(SqlClient client)
            throws IOException, SQLException
    {
        String directory = RELEASE_DIRECTORY + "0.1.0/template/";
        client.execute("CREATE SCHEMA app");
        client.execute("CREATE TABLE app.events (user_id, dt) AS VALUES (1, '2024-03-01'), (2, '2024-03-01'), (1, '2024-03-02'), (2, '2024-03-03')");
        for (String script : List.of("views.sql", "stored.sql")) {
            for (String statement : SqlScript.read(directory + script)) {
                if (!statement.startsWith("COMMENT")) {
                    client.execute(statement);
                }
            }
        }
        client.executeScript(directory + "load.sql", "2024-03-01", "2024-03-03");
        client.execute("DELETE FROM app.events WHERE dt = '2024-03-01'");

        for (String statement : SqlScript.split(Files.readString(ProjectFiles.resolve("upgrade/template.sql")).replace("-- source_ttl", "source_ttl"))) {
            client.execute(statement);
        }
        assertThat(queryRows(client, "SELECT period_offset, cohort_size, retained FROM cohorts.daily"))
                .containsExactlyInAnyOrder(row(0, 2L, 2L), row(1, 2L, 1L), row(2, 2L, 1L));
        assertThatThrownBy(() -> client.executeScript("upgrade/template.sql")).hasMessageContaining("exists already");
    }

    private static void createStore(SqlClient client)
            throws SQLException
    {
        createEvents(client);
        declareSource(client, "'country'");
        client.execute("CREATE TABLE shop.store AS SELECT * FROM retention.shop.first_load");
    }

    private static void createEvents(SqlClient client)
            throws SQLException
    {
        client.execute("CREATE SCHEMA shop");
        client.execute(
                """
                CREATE TABLE shop.events AS
                SELECT user_id, event_time, country, false AS is_paid
                FROM (VALUES ('a', 'DE'), ('b', 'US')) AS users (user_id, country)
                CROSS JOIN (VALUES DATE '2024-03-01', DATE '2024-03-02') AS days (event_time)
                """);
    }

    private static void declareSource(SqlClient client, String segments)
            throws SQLException
    {
        client.execute("DROP SCHEMA IF EXISTS retention.shop CASCADE");
        client.execute(
                """
                CREATE SCHEMA retention.shop WITH (
                    source = 'iceberg.shop.events', store = 'iceberg.shop.store', source_ttl = '90d', segments = ARRAY[%s], keep_ids = true, shards = 2)
                """.formatted(segments));
    }

    private static RefreshJob createJob(String schema, String user)
    {
        return RefreshJob.create(ProjectFiles.resolve("bin/refresh"), "retention." + schema, server.getPort(), user);
    }

    private static String readTableClauses(SqlClient client)
            throws SQLException
    {
        String statement = (String) client.queryValue("SHOW CREATE TABLE shop.store");
        return statement.substring(statement.indexOf("\n)\n"));
    }

    private static List<List<Object>> readProperty(SqlClient client, String key)
            throws SQLException
    {
        return queryRows(client, "SELECT value FROM shop.\"store$properties\" WHERE key = ?", key);
    }

    private static List<Path> listDataFiles(SqlClient client)
            throws SQLException
    {
        List<Path> files = queryRows(client, "SELECT file_path FROM shop.\"store$files\"").stream()
                .map(row -> Path.of(URI.create((String) row.getFirst())))
                .toList();
        assertThat(files).isNotEmpty().allMatch(Files::exists);
        return files;
    }

    private static Map<String, String> withProperty(Map<String, String> properties, String key, String value)
    {
        return ImmutableMap.<String, String>builder().putAll(properties).put(key, value).buildKeepingLast();
    }
}
