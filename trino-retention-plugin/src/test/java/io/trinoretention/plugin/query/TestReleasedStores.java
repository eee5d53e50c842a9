package io.trinoretention.plugin.query;

import io.trinoretention.launcher.ProjectFiles;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Declarations and stores that release 0.2.0 wrote, with the rows that its views returned.
 */
@Tag("store")
final class TestReleasedStores
        extends AbstractRetentionQueryTest
{
    @ParameterizedTest
    @ValueSource(strings = {"plain", "expired", "two_tables", "imported"})
    void testStoreOpensAndMigrates(String name)
            throws IOException
    {
        Path directory = ProjectFiles.resolve("trino-retention-plugin/src/test/resources/release-0.2.0/" + name);
        computeActual("CREATE SCHEMA IF NOT EXISTS iceberg.golden");
        computeActual("CREATE TABLE iceberg.golden.%s_events AS %s".formatted(name, Files.readString(directory.resolve("source.sql"))));
        computeActual("CREATE TABLE iceberg.golden.%s_store AS %s".formatted(name, Files.readString(directory.resolve("store.sql"))));
        Path sourcesDirectory = Files.createDirectories(RetentionQueryRunner.SOURCES_DIRECTORY);
        Files.copy(directory.resolve("declaration.json"), sourcesDirectory.resolve("golden_%s.json".formatted(name)));

        assertViews(name, directory, false);

        // the upgrade step of CHANGELOG.md. The other stores migrate without source_ttl.
        if (name.equals("plain")) {
            String createSchema = (String) computeScalar("SHOW CREATE SCHEMA retention.golden_plain");
            computeActual("DROP SCHEMA retention.golden_plain CASCADE");
            computeActual(createSchema.replace("WITH (", "WITH (source_ttl = 'none',"));
            assertViews(name, directory, false);
        }

        // release 0.2.0 took the deleted row of a future day for expired, but the migration keeps that partition live
        TestingStore store = new TestingStore(getQueryRunner(), getSession(), "golden_" + name);
        String replace = "CREATE OR REPLACE TABLE iceberg.golden.%s_store AS TABLE ".formatted(name);
        if (name.equals("expired")) {
            computeActual("INSERT INTO iceberg.golden.expired_events VALUES ('future', TIMESTAMP '2999-01-01', true, true, 'US', 1, 1000, '2999-01-01')");
        }
        store.execute(replace + store.getView("refresh"));
        store.assertQuery("SELECT kind FROM refreshes").matches("VALUES VARCHAR 'migration'");
        store.assertQuery("SELECT count(*) > 0 FROM report WHERE message LIKE '%--reload 2024-03-05%'").matches("VALUES " + name.equals("expired"));
        assertViews(name, directory, true);

        store.execute(replace + store.getView("rebuild"));
        assertViews(name, directory, true);
    }

    private void assertViews(String name, Path directory, boolean isMigrated)
            throws IOException
    {
        List<Path> views;
        try (Stream<Path> files = Files.list(directory.resolve("views"))) {
            views = files.toList();
        }
        assertThat(views).hasSizeGreaterThanOrEqualTo(6);
        for (Path file : views) {
            String view = file.getFileName().toString().replace(".sql", "");
            String actual = view.equals("health")
                    ? "SELECT day, events, skipped_events, is_expired FROM %s WHERE day IS NULL OR day < DATE '2024-04-01' OR events > 0"
                    : "TABLE %s";
            // the one changed definition: a refund now lowers kept_amount and the gross rate below 0
            String expected = Files.readString(file).replace("11.000000, 0.000000, 0.0e0, -1.0e0, 0.0e0", "11.000000, -11.000000, 0.0e0, -1.0e0, -1.0e0");
            if (isMigrated) {
                expected = expected.replace("(DATE '2999-01-01', 1, 0, true)", "(DATE '2999-01-01', 1, 0, false)");
            }
            assertThat(query(actual.formatted("retention.golden_%s.%s".formatted(name, view)))).as(view).matches(expected);
        }
    }
}
