package io.trinoretention.tests.product;

import io.trinoretention.launcher.SqlClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.JdbcRows.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

@Tag("operations")
final class TestRefreshScript
{
    private static final String SCHEMA = "retention.\"it's a job\"";

    @Test
    void testFirstLoadRefreshAndErase(@TempDir Path directory)
            throws Exception
    {
        try (SqlClient client = SharedServer.SERVER.connect()) {
            client.execute("CREATE SCHEMA iceberg.job");
            client.execute("CREATE TABLE iceberg.job.events AS SELECT VARCHAR '' || id AS user_id, date(day) AS event_time, 5 AS price " +
                    "FROM (VALUES ('o''hara-1234', '2024-03-01'), ('b', '2024-03-01'), ('o''hara-1234', '2024-03-02'), ('b', '2024-03-02')) t (id, day)");
            client.execute(
                    """
                    CREATE SCHEMA %s WITH (
                        source = 'iceberg.job.events', store = 'iceberg.job.store', amount = 'price', keep_ids = true, shards = 2, source_ttl = 'none')
                    """.formatted(SCHEMA));
            String retentionQuery = "SELECT period_offset, retained, CAST(amount AS bigint) FROM %s.retention_daily".formatted(SCHEMA);

            assertThat(runRefresh().assertFailed()).contains("does not exist", "first_load");
            assertThat(runRefresh("--first-load").assertSucceeded()).contains("rows added 4");

            client.execute("UPDATE iceberg.job.events SET price = 7 WHERE event_time = DATE '2024-03-02'");
            runRefresh().assertSucceeded();
            assertThat(queryRows(client, retentionQuery)).containsExactlyInAnyOrder(row(0, 2L, 10L), row(1, 2L, 14L));

            client.execute("DELETE FROM iceberg.job.events WHERE event_time = DATE '2024-03-01'");
            assertThat(runRefresh().assertFailed()).contains("2024-03-01", "source_ttl", "--reload 2024-03-01");
            assertThat(runRefresh("--reload", "2024-03-01").assertFailed()).contains("--force");
            assertThat(runRefresh("--reload", "2024-03-01", "--force").assertSucceeded()).contains("rows removed 2");
            assertThat(queryRows(client, retentionQuery)).containsExactly(row(0, 2L, 14L));

            assertThat(runRefresh("--erase", "o'hara-1234").assertFailed()).contains("The source still has events of 1 of these users", "o'hara-1234");
            client.execute("INSERT INTO iceberg.job.events VALUES ('josé+李', DATE '2024-03-02', 1)");
            runRefresh().assertSucceeded();
            client.execute("DELETE FROM iceberg.job.events WHERE user_id <> 'b'");
            Path idFile = Files.writeString(directory.resolve("ids.txt"), "\uFEFFjosé+李\r\n\r\nmistyped");
            assertThat(runRefresh("--erase", "o'hara-1234", "--erase-file", idFile.toString(), "--keep", "0s").assertSucceeded())
                    .contains("Found and erased 2 of 3 users", "Not found: 'mistyped'");
            assertThat(queryRows(client, retentionQuery)).containsExactly(row(0, 1L, 7L));
            assertThat(queryRows(client, "SELECT user_id FROM %s.user_ids".formatted(SCHEMA))).containsExactly(row("b"));

            // no file is left but those of the current snapshot
            List<List<Object>> currentFiles = queryRows(client, "SELECT regexp_extract(file_path, '[^/]*$') FROM iceberg.job.\"store$files\"");
            try (Stream<Path> files = Files.walk(SharedServer.DATA_DIRECTORY.resolve("iceberg/job"))) {
                assertThat(files.filter(file -> file.toString().matches(".*/store-.*\\.parquet")).map(file -> row(file.getFileName().toString())))
                        .containsExactlyInAnyOrderElementsOf(currentFiles);
            }
        }
    }

    @Test
    void testWrapperAndPassword(@TempDir Path directory)
            throws Exception
    {
        // Like docker exec, the wrapper forwards only its arguments: no file descriptor and no locale. The server takes no password.
        Path wrapper = Files.writeString(
                directory.resolve("wrapper"),
                """
                echo "$1 $TRINO_PASSWORD" >>"$0.log"
                exec env -i PATH="$PATH" JAVA_TOOL_OPTIONS="$JAVA_TOOL_OPTIONS" trino "${@:2:4}" "${@:7}" </dev/null 63<&-
                """);
        try (SqlClient client = SharedServer.SERVER.connect()) {
            client.execute("CREATE SCHEMA iceberg.wrapped");
            client.execute("CREATE TABLE iceberg.wrapped.events AS SELECT format('用户\\%s', id) AS user_id, DATE '2024-03-01' AS event_time " +
                    "FROM UNNEST(sequence(1, 2000)) t (id)");
            client.execute("CREATE SCHEMA retention.wrapped WITH (source = 'iceberg.wrapped.events', store = 'iceberg.wrapped.store', source_ttl = '90d')");
            client.execute("CREATE TABLE iceberg.wrapped.store COMMENT 'Zoë' AS SELECT * FROM retention.wrapped.first_load");
            client.execute("DELETE FROM iceberg.wrapped.events");

            // more ids than one statement takes
            Path idFile = Files.write(directory.resolve("ids.txt"), IntStream.rangeClosed(2, 2001).mapToObj(id -> "用户\\" + id).toList());
            RefreshJob job = createJob("retention.wrapped").withCliOption("--password").withVariable("TRINO_CLI", "bash %s container".formatted(wrapper));
            assertThat(job.run().assertFailed()).contains("TRINO_PASSWORD");
            assertThat(job.withInput("open sesame\n").run("--erase-file", idFile.toString(), "--no-cleanup").assertSucceeded())
                    .contains("Found and erased 1999 of 2000 users", "Not found: '用户\\2001'");

            // one process for the settings, and one for each batch
            assertThat(Files.readAllLines(directory.resolve("wrapper.log"))).hasSize(3).containsOnly("container open sesame");
            assertThat(client.queryValue("SELECT sum(active_users) FROM retention.wrapped.growth_daily")).isEqualTo(1L);
            assertThat(client.queryValue("SHOW CREATE TABLE iceberg.wrapped.store")).asString().contains("COMMENT 'Zoë'");
        }
    }

    @Test
    void testInvalidArguments(@TempDir Path directory)
            throws Exception
    {
        assertThat(runRefresh("--keep", "7 days").assertFailed()).contains("A duration must be", "7 days");
        assertThat(runRefresh("--keep", "7d", "--no-cleanup").assertFailed()).contains("cannot be combined");
        Path idFile = Files.writeString(directory.resolve("ids.txt"), "josé", ISO_8859_1);
        assertThat(runRefresh("--erase-file", idFile.toString()).assertFailed()).contains("is not valid UTF-8");
        assertThat(createJob("retention.undeclared").run().assertFailed()).contains("undeclared", "does not exist");
    }

    private static CommandResult runRefresh(String... options)
            throws IOException, InterruptedException
    {
        return createJob("retention.it's a job").run(options);
    }

    private static RefreshJob createJob(String source)
    {
        return RefreshJob.create(SharedServer.IMAGE.getShareDirectory().resolve("bin/refresh"), source, SharedServer.SERVER.getPort(), "admin");
    }
}
