package io.trinoretention.plugin.query;

import io.trino.testing.MaterializedResult;
import io.trinoretention.launcher.ProjectFiles;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;

/**
 * Opens a whole store of layout version 2, whose source has since lost every dated row. The files may never change.
 */
@Tag("store")
final class TestGoldenStore
        extends AbstractRetentionQueryTest
{
    private static final List<String> VIEWS = List.of(
            "retention_daily",
            "retention_monthly",
            "growth_weekly",
            "revenue_monthly",
            "members",
            "user_ids",
            "events",
            "event_retention_weekly",
            "predictors");

    @Test
    void testStoreOpensAndRefreshes()
            throws IOException
    {
        Path directory = ProjectFiles.resolve("trino-retention-plugin/src/test/resources/release-0.3.0");
        computeActual("CREATE TABLE iceberg.test.golden_2_history AS " + Files.readString(directory.resolve("events.sql")));
        computeActual("CREATE TABLE iceberg.test.golden_2_events AS SELECT * FROM iceberg.test.golden_2_history WHERE dt IS NULL");
        computeActual("CREATE TABLE iceberg.test.golden_2_store AS " + Files.readString(directory.resolve("store.sql")));
        String declaration = Files.readString(directory.resolve("declaration.json"));
        Path sourcesDirectory = Files.createDirectories(RetentionQueryRunner.SOURCES_DIRECTORY);
        Files.writeString(sourcesDirectory.resolve("golden_2.json"), declaration);
        // the same declaration over all events, and with a store that does not exist
        Files.writeString(sourcesDirectory.resolve("golden_2_live.json"), declaration.replace("_events\",", "_history\",").replace("_store", "_no_store"));

        assertViewsMatchHistory();
        computeActual("CREATE OR REPLACE TABLE iceberg.test.golden_2_store AS TABLE retention.golden_2.rebuild");
        assertViewsMatchHistory();
        assertThat(query("SELECT count(*) FROM retention.golden_2.refreshes")).matches("VALUES BIGINT '2'");
    }

    private void assertViewsMatchHistory()
    {
        for (String view : VIEWS) {
            MaterializedResult expected = computeActual("TABLE retention.golden_2_live." + view);
            assertThat(computeActual("TABLE retention.golden_2." + view).getMaterializedRows())
                    .as(view)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected.getMaterializedRows());
        }
    }
}
