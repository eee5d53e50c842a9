package io.trinoretention.plugin.query;

import com.google.common.collect.Iterables;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * What happens to tables in operation. Each source has a revenue of 10,000 in the ten days that are 11 to 20 days old.
 */
@Tag("store")
final class TestStoreOperations
        extends AbstractRetentionQueryTest
{
    private static final String EVENTS =
            """
            SELECT n AS user_id, %1$s - if(n <= 3 AND age < 20, 1, 0) * INTERVAL '1' DAY AS event_time, 10 AS price, %1$s AS arrival_day
            FROM UNNEST(sequence(1, 100)) users (n), UNNEST(sequence(11, 20)) days (age)
            """.formatted("date_add('day', -age, DATE '%s')");

    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);

    @Test
    void testPurgeByArrivalWithoutPartitionColumn()
    {
        TestingStore store = createStore("late_rows", ", source_ttl = '15d'");
        deleteRows(store, "arrival_day <= %s", 17);
        store.refresh();
        assertRevenue(store, 10_000);
        store.rebuild();
        assertRevenue(store, 10_000);
    }

    @Test
    void testPartialPurges()
    {
        TestingStore store = createStore("purges", ", partition_column = 'arrival_day', source_ttl = '16d'");
        deleteRows(store, "arrival_day <= %s AND user_id > 50", 18);
        store.refresh();
        deleteRows(store, "arrival_day <= %s AND user_id > 5", 17);
        store.rebuild();
        assertRevenue(store, 10_000);
        store.assertQuery("SELECT count(*) FROM pending").matches("VALUES BIGINT '0'");
    }

    @Test
    void testUndeclaredPurgeIsRefused()
    {
        String properties = ", partition_column = 'arrival_day'";
        TestingStore store = createStore("undeclared", properties);
        deleteRows(store, "arrival_day = %s AND user_id > 90", 20);
        store.assertRefused(store::refresh, getDay(20).toString(), "100", "90", "source_ttl", "--reload " + getDay(20));
        store.assertQuery("SELECT day, stored_rows, source_rows, action FROM pending")
                .skippingTypesCheck()
                .matches("VALUES (DATE '%s', BIGINT '100', BIGINT '90', 'refuse')".formatted(getDay(20)));

        // the safety stop: this TTL is too long
        deleteRows(store, "arrival_day = %s", 20);
        declare(store, properties + ", source_ttl = '90d'");
        store.assertRefused(store::rebuild, getDay(20).toString(), "source_ttl");

        declare(store, properties + ", source_ttl = '18d'");
        store.refresh();
        assertRevenue(store, 10_000);
        store.assertQuery("SELECT min(day), sum(events) FROM health WHERE is_expired AND day <= DATE '%s'".formatted(getDay(17)))
                .matches("VALUES (DATE '%s', BIGINT '400')".formatted(getDay(20)));
        store.assertQuery("SELECT has_store, newest_day, archived_through = (SELECT max(day) FROM health WHERE is_expired) FROM status")
                .matches("VALUES (true, DATE '%s', true)".formatted(getDay(11)));
        store.assertQuery("SELECT kind, rows_added, rows_removed, partitions_archived > 0, user_name = current_user FROM refreshes")
                .skippingTypesCheck()
                .matches("VALUES ('first_load', BIGINT '1000', BIGINT '0', false, true), ('refresh', 0, 0, true, true)");
    }

    @Test
    void testCorrectionsOfLivePartitions()
    {
        TestingStore store = createStore("corrections", ", partition_column = 'arrival_day', source_ttl = '90d'");
        insertDay(store, 13);
        insertDay(store, 13);
        insertDay(store, 20);
        computeActual("INSERT INTO iceberg.test.corrections VALUES (1, DATE '%1$s', 100000, DATE '%1$s')".formatted(getDay(1)));
        store.refresh();
        assertRevenue(store, 113_000);

        // a day that was loaded thrice is absent for one run, a garbage day is deleted, and the oldest day is deduplicated
        deleteRows(store, "arrival_day = %s", 13);
        deleteRows(store, "arrival_day = %s", 1);
        deleteRows(store, "arrival_day = %s", 20);
        insertDay(store, 20);
        store.assertRefused(store::refresh, getDay(13).toString(), "300");
        store.withForce().reload(getDay(13));
        assertRevenue(store, 9000);

        insertDay(store, 13);
        computeActual("UPDATE iceberg.test.corrections SET price = 11 WHERE user_id = 50");
        store.refresh();
        assertRevenue(store, 10_010);
    }

    @Test
    void testArchivedPartitionChangesOnlyByReload()
    {
        TestingStore store = createStore("archived", ", partition_column = 'arrival_day', source_ttl = '5d'");
        insertDay(store, 15);
        computeActual("INSERT INTO iceberg.test.archived VALUES (1, DATE '%1$s', 7, DATE '%1$s')".formatted(getDay(40)));
        store.refresh();
        assertRevenue(store, 10_000);
        store.assertQuery("SELECT stored_rows, source_rows, action FROM pending")
                .skippingTypesCheck()
                .matches("VALUES (BIGINT '100', BIGINT '200', 'keep archived'), (0, 1, 'load at rebuild')");

        store.rebuild();
        assertRevenue(store, 10_007);
        store.assertQuery("SELECT count(*) FROM report WHERE message LIKE '%%--reload %s%%'".formatted(getDay(15))).matches("VALUES BIGINT '1'");
        store.reload(getDay(15));
        assertRevenue(store, 11_007);

        deleteRows(store, "arrival_day = %s AND user_id = 1", 12);
        String range = getDay(13) + ".." + getDay(11);
        store.assertRefused(() -> store.reload(range), getDay(12).toString(), "--force");
        store.withForce().reload(range);
        assertRevenue(store, 10_997);
    }

    @Test
    void testMovedRowAndFilteredBot()
    {
        computeActual(
                """
                CREATE TABLE iceberg.test.moved_rows AS
                SELECT CAST(id AS varchar) AS user_id, date(day) AS event_time, price
                FROM (VALUES ('a', '2024-01-10', 100), ('bot', '2024-01-10', 0), ('a', '2024-02-10', 150), ('a', '2024-03-10', 1)) t (id, day, price)
                """);
        computeActual("CREATE VIEW iceberg.test.moved AS TABLE iceberg.test.moved_rows");
        TestingStore store = new TestingStore(getQueryRunner(), getSession(), "moved");
        declare(store, ", source_ttl = 'none', keep_ids = true").load();

        computeActual("UPDATE iceberg.test.moved_rows SET event_time = DATE '2024-02-11' WHERE price = 150");
        computeActual("CREATE OR REPLACE VIEW iceberg.test.moved AS SELECT * FROM iceberg.test.moved_rows WHERE user_id <> 'bot'");
        store.rebuild();
        store.assertQuery("SELECT period_offset, cohort_size, CAST(amount AS integer) FROM retention_monthly")
                .matches("VALUES (0, BIGINT '1', 100), (1, 1, 150), (2, 1, 1)");
        store.assertQuery("SELECT user_id FROM user_ids").matches("VALUES VARCHAR 'a'");
    }

    @Test
    void testEraseIsNotRefusedForLostRows()
    {
        TestingStore store = createStore("erased", ", keep_ids = true");
        computeActual("INSERT INTO iceberg.test.erased VALUES (7, DATE '1970-01-01', 10, NULL)");
        store.refresh();
        computeActual("DELETE FROM iceberg.test.erased WHERE user_id = 7");
        store.withErasedIds("7", "8", "700", "seven").assertQuery("TABLE erase_check")
                .skippingTypesCheck()
                .matches("VALUES ('7', true, false), ('8', true, true), ('700', false, false), ('seven', false, false)");

        store.erase("7", "700", "seven");
        assertRevenue(store, 9900);
        store.assertQuery("SELECT count(*), count_if(user_id = 7) FROM user_ids").matches("VALUES (BIGINT '99', BIGINT '0')");
        store.assertQuery("SELECT users_erased FROM refreshes WHERE kind = 'erase'").matches("VALUES BIGINT '1'");
        store.refresh();
        assertRevenue(store, 9900);
    }

    @Test
    void testDamageIsRefusedAndRestored()
    {
        TestingStore store = createStore("damaged", ", source_ttl = '5d'");
        Object snapshotId = Iterables.getOnlyElement(store.listSnapshotIds());
        computeActual("CREATE TABLE hive.test.damaged_backup AS TABLE " + store.getTable());
        computeActual("DELETE FROM iceberg.test.damaged");

        computeActual("DELETE FROM %s WHERE kind = 'events' AND shard = 1".formatted(store.getTable()));
        store.assertRefused(store::refresh, "The store is damaged", "FOR VERSION AS OF");
        computeActual("CREATE OR REPLACE TABLE %1$s AS SELECT * FROM %1$s FOR VERSION AS OF %2$s".formatted(store.getTable(), snapshotId));

        computeActual("INSERT INTO %1$s SELECT * FROM %1$s WHERE kind IN ('retention_daily', 'activity')".formatted(store.getTable()));
        store.assertQuery("SELECT max(retained) FROM retention_daily").failure().hasMessageContaining("The store is damaged");
        store.assertQuery("SELECT count(*) FROM members").failure().hasMessageContaining("The store is damaged");
        store.assertRefused(store::rebuild, "The store is damaged");

        computeActual("DROP TABLE " + store.getTable());
        computeActual("CREATE TABLE %s AS TABLE hive.test.damaged_backup".formatted(store.getTable()));
        String declaration = (String) computeScalar("SELECT declaration FROM %s WHERE kind = 'ledger'".formatted(store.getTable()));
        computeActual("DROP SCHEMA retention.damaged CASCADE");
        computeActual(declaration);
        store.refresh();
        assertRevenue(store, 10_000);

        // the statement of release 0.2.0's bin/refresh --erase
        store.assertQuery("UPDATE %s SET start_activity = NULL, return_activity = NULL, amounts = NULL".formatted(store.getTable()))
                .failure()
                .hasMessageContaining("start_activity");
    }

    private TestingStore createStore(String name, String properties)
    {
        computeActual("CREATE TABLE iceberg.test.%s AS %s".formatted(name, selectEvents()));
        return declare(new TestingStore(getQueryRunner(), getSession(), name), properties).load();
    }

    private static TestingStore declare(TestingStore store, String properties)
    {
        return store.declare("source = 'iceberg.test.%s', amount = 'price', shards = 2%s".formatted(store.name(), properties));
    }

    private void insertDay(TestingStore store, int age)
    {
        computeActual("INSERT INTO iceberg.test.%s SELECT * FROM (%s) WHERE arrival_day = DATE '%s'".formatted(store.name(), selectEvents(), getDay(age)));
    }

    private void deleteRows(TestingStore store, String predicate, int age)
    {
        computeActual("DELETE FROM iceberg.test.%s WHERE %s".formatted(store.name(), predicate.formatted("DATE '%s'".formatted(getDay(age)))));
    }

    private static void assertRevenue(TestingStore store, long expected)
    {
        store.assertQuery("SELECT CAST(sum(amount) AS bigint) FROM retention_daily").matches("VALUES BIGINT '%s'".formatted(expected));
    }

    private String selectEvents()
    {
        return EVENTS.formatted(today, today);
    }

    private LocalDate getDay(int age)
    {
        return today.minusDays(age);
    }
}
