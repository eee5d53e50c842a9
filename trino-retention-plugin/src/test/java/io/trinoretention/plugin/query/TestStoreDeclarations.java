package io.trinoretention.plugin.query;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.util.List;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * How a store follows its declaration, or refuses to.
 */
@Tag("store")
final class TestStoreDeclarations
        extends AbstractRetentionQueryTest
{
    private static final String EVENTS =
            """
            SELECT id AS user_id, date(day) AS event_time, CAST(country AS varchar) AS country, CAST(country AS varchar) AS land, 2.5 AS price,
                CAST(day AS varchar) AS dt
            FROM (VALUES %s) t (id, country, day)
            """;

    @Test
    void testChangedDeclaration()
    {
        computeActual("CREATE TABLE changing WITH (partitioned_by = ARRAY['dt']) AS " +
                EVENTS.formatted("('a', 'DE', '2024-03-01'), ('a', 'DE', '2024-03-02'), ('b', 'US', '2024-03-02'), ('c', 'US', NULL)"));
        String source = "source = 'hive.test.changing', partition_column = 'dt', shards = 2, source_ttl = '90d'";
        String sizes = "SELECT CAST(cohort AS varchar), %s, CAST(cohort_size AS integer) FROM retention_daily WHERE period_offset = 0";
        TestingStore store = createStore("changing").declare(source + ", segments = ARRAY['country']");
        store.assertQuery("TABLE refresh").failure().hasMessageContainingAll("does not exist", "AS SELECT * FROM retention.changing.first_load");
        store.load();
        store.assertQuery("TABLE first_load").failure().hasMessageContaining("would lose its history");
        computeActual("DELETE FROM changing WHERE dt = '2024-03-01'");

        store.declare(source + ", segments = ARRAY['country'], max_days = 60, since = '2024-03-02'");
        store.assertQuery("SELECT count(*) FROM retention_daily WHERE period_offset = 45").failure()
                .hasMessageContainingAll("other options", "FROM retention.changing.refresh");
        store.refresh();
        store.assertQuery(sizes.formatted("country")).skippingTypesCheck().matches("VALUES ('2024-03-02', 'US', 1)");
        store.assertQuery("SELECT day, events, skipped_events, is_expired FROM health")
                .matches("VALUES (DATE '2024-03-01', BIGINT '1', BIGINT '0', true), (DATE '2024-03-02', 2, 0, true), (NULL, 1, 1, false)");

        store.declare(source + ", segments = ARRAY['land']");
        store.assertRefused(store::refresh, "other columns", "FROM retention.changing.rebuild");
        store.assertRefused(store::rebuild, "segment 'country'", "--force");
        store.declare(source + ", segments = ARRAY['country'], amount = 'price'");
        store.assertRefused(store::rebuild, "amount", "name a new store");
        store.declare(source + ", segments = ARRAY['country'], time_zone = 'Asia/Tokyo'");
        store.assertRefused(store::rebuild, "another time_zone", "name a new store");

        store.declare(source + ", segments = ARRAY['land', 'country']");
        store.withSession(sessionWithTaskFailures()).rebuild();
        store.assertQuery(sizes.formatted("country, land")).skippingTypesCheck().matches("VALUES ('2024-03-01', 'DE', NULL, 1), ('2024-03-02', 'US', NULL, 1)");
        store.declare(source);
        store.withForce().rebuild();
        store.assertQuery(sizes.formatted("0")).skippingTypesCheck().matches("VALUES ('2024-03-01', 0, 1), ('2024-03-02', 0, 1)");
    }

    @Test
    void testOtherSchemaOrSourceNeedsAdopt()
    {
        computeActual("CREATE TABLE adopted AS " + EVENTS.formatted("('a', 'DE', '2024-03-01')"));
        computeActual("CREATE TABLE adopted_next AS " + EVENTS.formatted("('b', 'DE', '2024-03-02')"));
        String properties = "source = 'hive.test.%s', source_ttl = '90d', shards = 1";
        TestingStore store = createStore("adopted").declare(properties.formatted("adopted")).load();

        store.declare(properties.formatted("adopted_next"));
        store.assertRefused(store::rebuild, "Name a new store", "--adopt");
        store.withAdopt().rebuild();

        String copy = "CREATE SCHEMA retention.adopter WITH (%s, store = '%s')".formatted(properties.formatted("adopted_next"), store.getTable());
        assertThat(query(copy)).failure().hasMessageContaining("adopted");
        computeActual("DROP SCHEMA retention.adopted CASCADE");
        computeActual(copy);
        String refresh = "CREATE OR REPLACE TABLE %s AS TABLE retention.adopter.refresh".formatted(store.getTable());
        store.assertRefused(() -> store.withAdopt().execute(refresh), "belongs to the schema retention.adopted", "--adopt");
        createStore("adopter").withAdopt().execute(refresh);
        assertThat(query("SELECT count(*) FROM retention.adopter.members")).matches("VALUES BIGINT '2'");
    }

    @Test
    void testMissingOrEmptySourceIsRefused()
    {
        computeActual("CREATE TABLE emptied AS " + EVENTS.formatted("('a', 'DE', '2024-03-01')"));
        TestingStore store = createStore("emptied").declare("source = 'hive.test.emptied', source_ttl = 'none', shards = 1").load();
        computeActual("DELETE FROM emptied");
        store.assertRefused(store::refresh, "The source has no rows");
        computeActual("DROP TABLE emptied");
        store.assertRefused(store::refresh, "hive.test.emptied");
    }

    @Test
    void testMissingAndExtremeDates()
    {
        String rows = "SELECT 1 AS user_id, * FROM (VALUES DATE '2024-03-01', DATE '1970-01-01', NULL, DATE '5881580-07-11') t (event_time)";
        computeActual("CREATE TABLE extreme AS " + rows);
        TestingStore store = createStore("extreme").declare("source = 'hive.test.extreme', shards = 1").load();
        computeActual("INSERT INTO extreme " + rows);
        store.refresh();
        store.assertQuery("SELECT sum(events), sum(skipped_events) FROM health").matches("VALUES (BIGINT '8', BIGINT '4')");
        store.assertQuery("SELECT cohort, cohort_size FROM retention_daily").matches("VALUES (DATE '2024-03-01', BIGINT '1')");
    }

    @Test
    void testGaps()
    {
        // the shop is closed on Sundays, and the events of two Wednesdays are missing
        computeActual(
                """
                CREATE TABLE gaps AS
                SELECT user_id, event_time
                FROM UNNEST(sequence(1, 20)) users (user_id), UNNEST(sequence(DATE '2024-01-01', DATE '2024-02-02')) days (event_time)
                WHERE day_of_week(event_time) <> 7 AND event_time NOT IN (DATE '2024-01-17', DATE '2024-01-24')
                """);
        TestingStore store = createStore("gaps").declare("source = 'hive.test.gaps', shards = 1");
        String sql = "SELECT day FROM gaps WHERE day < DATE '2024-02-02'";
        store.assertQuery(sql).matches("VALUES DATE '2024-01-17', DATE '2024-01-24'");
        store.assertQuery("SELECT has_store, newest_day, refreshed_at IS NULL FROM status").matches("VALUES (false, DATE '2024-02-02', true)");
        store.load().assertQuery(sql).matches("VALUES DATE '2024-01-17', DATE '2024-01-24'");
    }

    @Test
    void testOtherTableIsNeverOverwritten()
    {
        computeActual("CREATE TABLE unrelated AS " + EVENTS.formatted("('a', 'DE', '2024-03-01')"));
        computeActual("CREATE TABLE iceberg.test.unrelated_store AS SELECT 1 AS precious");
        TestingStore store = createStore("unrelated").declare("source = 'hive.test.unrelated'");
        store.assertRefused(store::rebuild, "is never overwritten");
    }

    @Test
    void testTemplateOfTheFirstRelease()
    {
        ViewSet views = new ViewSet("template", getQueryRunner(), getSession());
        computeActual("CREATE SCHEMA app");
        computeActual("CREATE TABLE app.events WITH (partitioned_by = ARRAY['dt']) AS " + EVENTS.formatted(
                "('a', 'DE', '2024-01-30'), ('a', 'DE', '2024-01-31'), ('a', 'DE', '2024-02-05'), ('b', 'US', '2024-01-30'), ('c', 'US', '2024-02-05')"));
        views.runFirstRelease("views.sql");
        assertRowsOfTheFirstRelease();
        List.of("stored.sql", "load.sql", "load.sql", "upkeep.sql").forEach(views::runFirstRelease);
        assertRowsOfTheFirstRelease();

        computeActual("DELETE FROM app.events WHERE dt < '2024-02-01'");
        // the purge has taken only b's row of the first day
        computeActual("INSERT INTO app.events " + EVENTS.formatted("('a', 'DE', '2024-01-30')"));
        assertThatThrownBy(views::upgrade).hasMessageContaining("source_ttl is not set, so some may have expired: 2024-01-30 (imported, 1 in the source)");
        views.upgrade("event_time = 'event_date'", "event_time = 'event_date', source_ttl = '90d'");
        computeActual("CREATE OR REPLACE TABLE iceberg.cohorts.store AS SELECT * FROM retention.cohorts.refresh");
        assertRowsOfTheFirstRelease();
        assertThatThrownBy(views::upgrade).hasMessageContaining("exists already");
        assertThat(computeLines("SELECT day, events FROM retention.cohorts.health WHERE is_expired"))
                .containsExactly("2024-01-30 null", "2024-01-31 null", "2024-02-05 null");
    }

    private void assertRowsOfTheFirstRelease()
    {
        assertThat(computeLines("SELECT cohort, period_offset, cohort_size, retained FROM cohorts.daily WHERE period_offset <= 2"))
                .containsExactly("2024-01-30 0 2 2", "2024-01-30 1 2 1", "2024-01-30 2 2 0", "2024-02-05 0 1 1");
        assertThat(computeLines("TABLE cohorts.weekly"))
                .containsExactly("2024-01-29 0 2 2 1.0 true", "2024-01-29 1 2 1 0.5 false", "2024-02-05 0 1 1 1.0 false");
        assertThat(computeLines("SELECT * FROM cohorts.curve WHERE period_offset <= 1"))
                .containsExactly("day 0 2 2 1.0", "day 1 2 1 0.5", "month 0 2 2 1.0", "week 0 2 2 1.0");
    }

    private TestingStore createStore(String name)
    {
        return new TestingStore(getQueryRunner(), getSession(), name);
    }
}
