package io.trinoretention.tests.product;

import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.SampleData;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.NodeLayout;
import io.trinoretention.launcher.server.ServerOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.TestingServers.createQuickStartOptions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * The same zip in older releases of Trino, against the results of the newest.
 */
@Tag("releases")
final class TestOlderReleases
{
    private static final String EVENTS =
            """
            WITH events AS (
                SELECT CAST(md5(to_big_endian_64(n % 97)) AS uuid) AS user_id,
                    date_add('hour', n, TIMESTAMP '2024-03-01 00:00:00.000000 America/New_York') AS event_time, n
                FROM UNNEST(sequence(1, 1000)) numbers (n))
            """;

    // Each uses a part of the SPI that has changed between releases
    private static final List<String> QUERIES = List.of(
            EVENTS +
                    """
                    SELECT cohort, json_format(CAST(ARRAY[label[1]] || label[2] AS json)),
                        period_offset, period_offset_end, cohort_size, retained, is_complete
                    FROM TABLE(retention(
                        source => TABLE(SELECT *, n % 2 = 0 AS is_start, true AS is_return,
                            ROW(nullif(n % 3, 0), ARRAY[nullif(n % 5, 0)]) AS label FROM events),
                        granularity => 'day', max_offset => 9, cohorts => 'recurring', cohort_granularity => 'week', alignment => 'elapsed_time',
                        segment_by => DESCRIPTOR(label), brackets => ARRAY[1, 6]))""",
            EVENTS +
                    """
                    SELECT * FROM TABLE(merge_shards(TABLE(SELECT * FROM TABLE(retention_by_shard(
                        source => TABLE(
                            SELECT retention_shard(user_id, 3) AS shard, n % 2 AS half, retention_activity(user_id, event_time, 'second') AS activity,
                                retention_amounts(user_id, event_time, n * 0.5, 'second') AS spent
                            FROM events GROUP BY 1, 2) PARTITION BY shard,
                        granularity => 'hour', max_offset => 1, segment_by => DESCRIPTOR(half), amount => DESCRIPTOR(spent))))))""",
            EVENTS + "SELECT user_key, json_format(CAST(retained_offsets AS json)), cardinality(return_days) FROM TABLE(members(TABLE(events), 'week', 3))",
            EVENTS + "SELECT * FROM TABLE(growth(TABLE(SELECT user_id, retention_time(event_time, 'Asia/Tokyo') AS event_time FROM events), 'week'))",
            """
            SELECT shard, retention_users(piece) FROM (SELECT retention_activity(n, '20240301') AS activity FROM UNNEST(sequence(1, 99)) t (n))
            CROSS JOIN UNNEST(retention_split(activity, 4)) AS pieces (shard, piece)""",
            """
            SELECT to_hex(retention_merge(activity)), sum(retention_users(activity))
            FROM (SELECT retention_activity(id, DATE '2024-03-01') AS activity FROM (VALUES CAST(1 AS decimal(30, 0)), 2) t (id)
                GROUP BY retention_shard(id))""");

    @Test
    void testOfficialArchiveWithInstallInstructions()
            throws Exception
    {
        Path archive = ProjectFiles.TOOLS.resolve("trino-server-476");
        String javaHome = Objects.requireNonNullElse(System.getenv("TRINO_476_JAVA_HOME"), System.getProperty("java.home"));
        ServerOptions options = createOptions("476");
        SampleData.writeFiles(options.dataDirectory());
        LocalServer.Installer installer = nodeDirectory -> {
            Files.write(nodeDirectory.resolve("etc/jvm.config"), options.jvmOptions());
            Files.write(nodeDirectory.resolve("etc/node.properties"), List.of("node.environment=local", "plugin.dir=" + nodeDirectory.resolve("plugin")));
            Path pluginDirectory = Files.createDirectories(nodeDirectory.resolve("plugin"));
            for (String connector : List.of("hive", "iceberg")) {
                Files.createSymbolicLink(pluginDirectory.resolve(connector), archive.resolve("plugin").resolve(connector));
            }
            Path downloads = Files.createDirectories(nodeDirectory.resolve("downloads"));
            Files.copy(ProjectFiles.findTrinoPluginZip(), downloads.resolve(ProjectFiles.findTrinoPluginZip().getFileName()));
            String install = CodeBlock.read("docs/install.md").stream()
                    .map(CodeBlock::text)
                    .filter(text -> text.contains("unzip"))
                    .findFirst()
                    .orElseThrow();
            String launch = "exec \"$0\"/bin/launcher run --etc-dir \"$TRINO_HOME\"/etc --data-dir \"$TRINO_HOME\"/data --jvm-dir \"$1\"";
            return List.of(
                    "bash",
                    "-ec",
                    "TRINO_HOME=$PWD; cd downloads\n" + install + launch,
                    archive.toString(),
                    javaHome);
        };

        try (LocalServer server = LocalServer.start(options, installer); SqlClient client = server.connect()) {
            assertSameResults(client, "476");
            SampleData.registerEvents(client);
            try (SqlClient newest = SharedServer.SERVER.connect()) {
                List<String> views = List.of("retention_weekly", "growth_monthly", "members WHERE active_days > 30");
                client.execute("CREATE TABLE iceberg.analytics.app_store AS SELECT * FROM retention.app.first_load");
                client.execute("CREATE OR REPLACE TABLE iceberg.analytics.app_store AS SELECT * FROM retention.app.refresh");
                for (String view : views) {
                    assertThat(queryRows(client, "SELECT * FROM retention.app." + view))
                            .as(view)
                            .isNotEmpty()
                            .containsExactlyInAnyOrderElementsOf(queryRows(newest, "SELECT * FROM retention.app." + view));
                }
            }
        }
    }

    @Test
    void testIntermediateRelease()
            throws Exception
    {
        ServerOptions options = createOptions("479");
        LocalServer.Installer installer = nodeDirectory -> {
            NodeLayout.installPlugin(nodeDirectory, options);
            Files.delete(nodeDirectory.resolve("etc/catalog/hive.properties"));
            Files.delete(nodeDirectory.resolve("etc/catalog/iceberg.properties"));
            return LocalServer.buildCommand(options);
        };

        try (LocalServer server = LocalServer.start(options, installer); SqlClient client = server.connect()) {
            assertSameResults(client, "479");
        }
    }

    private static ServerOptions createOptions(String version)
    {
        return createQuickStartOptions().withTrinoVersion(version);
    }

    private static void assertSameResults(SqlClient client, String version)
            throws SQLException
    {
        assertThat(client.queryValue("SELECT version()")).isEqualTo(version);
        try (SqlClient newest = SharedServer.SERVER.connect()) {
            for (String query : QUERIES) {
                assertThat(queryRows(client, query)).isNotEmpty().containsExactlyInAnyOrderElementsOf(queryRows(newest, query));
            }
        }
        assertThatThrownBy(() -> client.execute("SELECT * FROM TABLE(retention(TABLE(SELECT 1 AS user_id, 2 AS event_time), 'day', 1))"))
                .hasMessageContaining("never guessed");
    }
}
