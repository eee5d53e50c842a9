package io.trinoretention.plugin.query;

import io.trino.testing.MaterializedResult;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

import static io.trinoretention.plugin.query.RetentionQueryRunner.DATA_DIRECTORY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.SAME_THREAD;

@Execution(SAME_THREAD)
final class TestFirebaseViews
        extends AbstractRetentionQueryTest
{
    private static final String RETENTION =
            """
            SELECT cohort_year, cohort_month, geo_location, analytics_consent, max_number_of_users,
                array_agg(number_of_users ORDER BY month_diff), count_if(is_complete), cohort
            FROM dashboards.user_retention GROUP BY 1, 2, 3, 4, 5, 8""";
    private static final String ACTIVITIES = "TABLE dashboards.user_activities";

    // The timestamp is zero, because event_date determines the day. The newest month has no engagement.
    private static final String EVENTS =
            """
            SELECT
                CAST(id AS varchar) AS user_pseudo_id,
                BIGINT '0' AS event_timestamp,
                VARCHAR '' || if(engaged, 'user_engagement', 'first_open') AS event_name,
                CAST(ROW(country) AS row(country varchar)) AS geo,
                CAST(
                    if(consent IS NOT NULL, ARRAY[ROW('other', ROW('aaa')), ROW('analytic_type', ROW(consent))])
                    AS array(row(key varchar, value row(string_value varchar)))) AS user_properties,
                CAST(day AS varchar) AS event_date
            FROM (VALUES
                ('a', false, 'AT', NULL, '20231231'), ('a', true, 'US', 'denied', '20240105'), ('a', true, 'DE', 'granted', '20240120'),
                ('a', true, '(not set)', '', '20240301'),
                ('b', true, '', '(not set)', '20240131'), ('b', true, NULL, NULL, '20240201'), ('b', true, NULL, NULL, '20240201'),
                ('c', false, 'FR', NULL, '20240402'), (NULL, true, 'FR', NULL, '20240105')
            ) t (id, engaged, country, consent, day)""";

    @ParameterizedTest
    @ValueSource(strings = {"hive", "iceberg"})
    void testViews(String catalog)
    {
        ViewSet views = createEvents(catalog, EVENTS);
        views.install();
        views.assertComments("'dashboards'", 3);
        assertThat(views.execute("SHOW COLUMNS FROM dashboards.user_retention LIKE 'analytics_consent'").project("Comment").getOnlyValue())
                .asString()
                .contains("not the user's current consent");
        assertDefaultResults(views);

        views.install("segment_value = 'first_known'", "segment_value = 'min'", "is_start = 'is_engagement'", "is_start = 'is_event'");
        assertThat(views.query(RETENTION)).matches(
                """
                VALUES
                    (BIGINT '2023', BIGINT '12', VARCHAR 'AT', VARCHAR 'denied', BIGINT '1', ARRAY[BIGINT '0', 1, 0, 1, 0], BIGINT '4', DATE '2023-12-01'),
                    (2024, 1, NULL, NULL, 1, ARRAY[1, 1, 0, 0], 3, DATE '2024-01-01'),
                    (2024, 4, 'FR', NULL, 1, ARRAY[0], 0, DATE '2024-04-01')""");
        assertThat(views.query(ACTIVITIES))
                .containsAll("VALUES (BIGINT '2023', BIGINT '12', VARCHAR 'a', DATE '2024-01-01', DATE '2024-01-20', VARCHAR 'denied', VARCHAR 'AT')")
                .result().rowCount().isEqualTo(4);
    }

    @Test
    void testUpgradeAndStore()
    {
        ViewSet views = createEvents("hive", EVENTS);
        List.of("views.sql", "stored.sql", "load.sql").forEach(views::runFirstRelease);
        views.execute("DELETE FROM analytics.events WHERE event_date < '20240301'");
        assertThatThrownBy(views::installWithoutComments).hasMessageContaining("Run upgrade/firebase.sql");
        assertThatThrownBy(views::upgrade).hasMessageContaining("source_ttl is not set");
        views.install("keep_ids = true", "keep_ids = true, source_ttl = 'none'");
        views.upgrade();
        assertDefaultResults(views);

        // a late event of a user who is not in the store
        views.execute(
                """
                INSERT INTO analytics.events
                SELECT 'late', event_timestamp, event_name, geo, user_properties, event_date FROM analytics.events WHERE event_date = '20240301'""");
        views.execute("CREATE OR REPLACE TABLE iceberg.dashboards.user_store AS SELECT * FROM retention.firebase.refresh");
        assertThat(views.query(ACTIVITIES))
                .skippingTypesCheck()
                .containsAll("VALUES (BIGINT '2024', BIGINT '3', 'late', DATE '2024-03-01', DATE '2024-03-01', NULL, NULL)")
                .result().rowCount().isEqualTo(5);
    }

    @Test
    void testDeclarationFromConfigMap()
            throws IOException
    {
        ViewSet views = createEvents("hive", EVENTS);
        String schema = views.installFromConfigMap();
        views.execute("CREATE SCHEMA iceberg.dashboards");
        views.execute("CREATE TABLE iceberg.dashboards.user_store AS TABLE %s.first_load".formatted(schema));
        assertDefaultResults(views);
    }

    @Test
    void testDocumentedConsentField()
            throws IOException
    {
        ViewSet views = createEvents("hive", "SELECT CAST(ROW('Yes') AS row(analytics_storage varchar)) AS privacy_info, * FROM (%s)".formatted(EVENTS));
        String replacement = "privacy_info.analytics_storage AS consent";
        assertThat(ProjectFiles.resolve("docs/views.md")).content().contains(replacement);
        String consentLine = Files.readAllLines(ProjectFiles.resolve("views/firebase/views.sql")).stream()
                .filter(line -> line.endsWith(" AS consent"))
                .findFirst()
                .orElseThrow();
        views.install(consentLine, replacement);
        assertThat(views.query("SELECT DISTINCT analytics_consent FROM dashboards.user_retention")).matches("VALUES VARCHAR 'Yes'");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = PublicData.SETTING, matches = ".+", disabledReason = PublicData.MISSING)
    void testRealExport()
            throws IOException
    {
        Files.copy(PublicData.resolve("ga4-sample/events.parquet"), Files.createDirectories(DATA_DIRECTORY.resolve("ga4")).resolve("events.parquet"));
        assertUpdate(
                """
                CREATE TABLE ga4 (
                    event_timestamp bigint, event_name varchar, user_pseudo_id varchar, geo row(country varchar),
                    user_properties array(row(key bigint, value row(string_value bigint, int_value bigint))), event_date varchar)
                WITH (format = 'PARQUET', external_location = 'local:///ga4')""");
        ViewSet views = createSchema("hive");
        views.execute("CREATE TABLE analytics.events AS TABLE ga4");
        views.install("segment_value = 'first_known'", "segment_value = 'min'");

        MaterializedResult expected = views.execute(
                """
                WITH months AS (
                    SELECT user_pseudo_id, CAST(date_parse(substr(event_date, 1, 6), '%Y%m') AS date) AS month, min(nullif(geo.country, '(not set)')) AS country
                    FROM ga4 WHERE event_name = 'user_engagement' GROUP BY 1, 2),
                users AS (SELECT user_pseudo_id, min(month) AS cohort, min(country) AS country FROM months GROUP BY 1)
                SELECT cohort, date_diff('month', cohort, month), users.country, count(*) FROM months JOIN users USING (user_pseudo_id) GROUP BY 1, 2, 3""");
        assertThat(expected.getRowCount()).isGreaterThan(100);
        assertThat(views.query(
                """
                SELECT cohort, CAST(month_diff AS bigint), geo_location, number_of_users
                FROM dashboards.user_retention WHERE number_of_users > 0"""))
                .result().matches(expected);
        assertThat(views.query(
                """
                SELECT cohort, date_diff('month', cohort, first_date_of_active_month), geo_location, count(*)
                FROM (SELECT *, date(format('%s-%s-1', cohort_year, cohort_month)) AS cohort FROM dashboards.user_activities) GROUP BY 1, 2, 3"""))
                .result().matches(expected);
    }

    private ViewSet createSchema(String catalog)
    {
        ViewSet views = new ViewSet("firebase", getQueryRunner(), sessionForCatalog(catalog));
        views.dropSchemas("analytics", "dashboards");
        views.execute("CREATE SCHEMA analytics");
        return views;
    }

    private ViewSet createEvents(String catalog, String events)
    {
        ViewSet views = createSchema(catalog);
        views.execute("CREATE TABLE analytics.events %s AS %s".formatted(views.formatPartitioning("event_date"), events));
        return views;
    }

    // User a keeps their first country, although a later one sorts before it
    private static void assertDefaultResults(ViewSet views)
    {
        assertThat(views.query(RETENTION)).matches(
                """
                VALUES
                    (BIGINT '2024', BIGINT '1', VARCHAR 'US', VARCHAR 'denied', BIGINT '1', ARRAY[BIGINT '1', 0, 1], BIGINT '2', DATE '2024-01-01'),
                    (2024, 1, NULL, NULL, 1, ARRAY[1, 1, 0], 2, DATE '2024-01-01')""");
        assertThat(views.query(ACTIVITIES)).matches(
                """
                VALUES
                    (BIGINT '2024', BIGINT '1', VARCHAR 'a', DATE '2024-01-01', DATE '2024-01-20', VARCHAR 'denied', VARCHAR 'US'),
                    (2024, 1, 'a', DATE '2024-03-01', DATE '2024-03-01', 'denied', 'US'),
                    (2024, 1, 'b', DATE '2024-01-01', DATE '2024-01-31', NULL, NULL),
                    (2024, 1, 'b', DATE '2024-02-01', DATE '2024-02-01', NULL, NULL)""");
    }
}
