package io.trinoretention.plugin.query;

import io.trino.Session;
import io.trino.spi.type.TimeZoneKey;
import io.trino.testing.MaterializedResult;
import io.trinoretention.launcher.ProjectFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

import static java.util.Locale.ENGLISH;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

final class TestTypes
        extends AbstractRetentionQueryTest
{
    private static final String VISITS = "(VALUES (1, 1), (1, 2), (2, 1), (-3, 2), (NULL, 1), (2, NULL)) t (id, day)";
    private static final String VISIT_COUNTS = "('2024-03-01', 0, 2, 2), ('2024-03-01', 1, 2, 1), ('2024-03-02', 0, 1, 1)";
    private static final String DATE_OF_DAY = "date_add('day', day, DATE '2024-02-29')";

    @ParameterizedTest
    @ValueSource(strings = {
            "CAST(id AS tinyint)", "CAST(id AS smallint)", "id", "CAST(id AS bigint)", "CAST(id AS decimal(10, 0))", "CAST(id AS decimal(38, 0))",
            "coalesce(CAST(id AS varchar), '')", "CAST(coalesce(CAST(id AS varchar), ' ') AS char(9))", "to_utf8(coalesce(CAST(id AS varchar), ''))",
            "coalesce(CAST(md5(to_big_endian_32(id)) AS uuid), UUID '00000000-0000-0000-0000-000000000000')",
            "coalesce(id * 1e0, nan())", "CAST(id AS real)", "CAST(id AS decimal(10, 2))", "CAST(id AS decimal(38, 9))",
    })
    void testIds(String id)
    {
        assertCounts("SELECT %s AS user_id, %s AS event_time FROM %s".formatted(id, DATE_OF_DAY, VISITS), VISIT_COUNTS);
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "CAST($ AS timestamp(0))",
            "CAST($ AS timestamp(6)) + INTERVAL '86399.999' SECOND",
            "CAST(CAST($ AS varchar) || ' 23:59:59.999999999999' AS timestamp(12))",
            "with_timezone(CAST($ AS timestamp(3)), 'Pacific/Kiritimati')",
            "with_timezone(CAST(CAST($ AS varchar) || ' 23:59:59.999999999' AS timestamp(9)), '-11:00')",
            "coalesce(date_format($, '%Y%m%d'), '')",
            "CAST(date_format($, ' %Y/%c/%e 23:30 Asia/Shanghai') AS char(40))",
    })
    void testTimes(String time)
    {
        assertCounts("SELECT id AS user_id, %s AS event_time FROM %s".formatted(time.replace("$", DATE_OF_DAY), VISITS), VISIT_COUNTS);
    }

    @Test
    void testSameIdInAnyTypeOfItsKind()
    {
        assertSameUser("TINYINT '-7'", "SMALLINT '-7'", "-7", "BIGINT '-7'", "CAST(-7 AS decimal(5))", "CAST(-7 AS decimal(30))", "-7e0", "REAL '-7'", "-7.00");
        assertSameUser("'abc'", "VARCHAR 'abc'", "CAST('abc' AS char(8))");
        assertThat(query("SELECT retention_users(retention_activity(id, current_date)) FROM (VALUES 'abc', 'ABC', 'abc ') t (id)"))
                .matches("VALUES BIGINT '3'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', value = {
            "numeric | n - 1",
            "text | format('user-%s', n)",
            "varbinary | to_utf8(format('user-%s', n))",
            "uuid | CAST(format('01234567-89ab-4def-8000-00000000000%s', n) AS uuid)",
    })
    void testKeysAndShardsMatchGoldenFiles(String kind, String id)
            throws IOException
    {
        byte[] golden = Files.readAllBytes(ProjectFiles.resolve("retention-core/src/test/resources/format-1/%s-day.bin".formatted(kind)));

        // byte 20 is the most significant byte of the first key
        String sql =
                """
                SELECT retention_users(retention_without(X'%s', activity)), shard = from_base(to_hex(substr(activity, 20, 1)), 16)
                FROM (SELECT retention_shard(%2$s) AS shard, retention_activity(%2$s, current_date) AS activity FROM UNNEST(sequence(0, 4)) t (n) GROUP BY n)
                """.formatted(HexFormat.of().formatHex(golden), id);
        assertThat(query(sql)).matches("SELECT BIGINT '4', true FROM UNNEST(sequence(0, 4))");
    }

    @Test
    void testNullTokenIdsAreSkipped()
    {
        String nullTokens = "ARRAY['null', ' None ', 'NIL', 'NaN', 'n/a', 'undefined', 'Unknown', 'anonymous', '\\N', '(not set)', '  ', " +
                "'00000000-0000-0000-0000-000000000000']";
        assertCounts(
                """
                SELECT * FROM (VALUES ('7', '2024-03-01'), ('0', '2024-03-01'), ('nullah', '2024-03-02')) t (user_id, event_time)
                UNION ALL SELECT * FROM UNNEST(%s), UNNEST(ARRAY['2024-03-01', '2024-03-02'])""".formatted(nullTokens),
                "('2024-03-01', 0, 2, 2), ('2024-03-01', 1, 2, 0), ('2024-03-02', 0, 1, 1)");
        assertThat(query("SELECT count(retention_key(id)), count(retention_key(0)) FROM UNNEST(%s) t (id)".formatted(nullTokens)))
                .matches("VALUES (BIGINT '0', BIGINT '12')");
    }

    @ParameterizedTest
    @ValueSource(strings = {"day", "date(day)", "CAST(day AS timestamp(9))", "with_timezone(CAST(day AS timestamp(3)), 'America/New_York')"})
    void testSentinelTimesAreSkipped(String time)
    {
        assertCounts(
                """
                SELECT user_id, %s AS event_time
                FROM (VALUES ('a', '1970-01-01'), ('a', '1969-12-31'), ('b', '0001-01-01'), ('a', '2024-03-01'), ('a', '2024-03-02'), ('b', '2024-03-01'))
                    AS t (user_id, day)""".formatted(time),
                "('2024-03-01', 0, 2, 2), ('2024-03-01', 1, 2, 1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "utc",
            "CAST(utc AS timestamp(3))",
            "CAST(utc AS timestamp(9))",
            "CAST(utc || ' UTC' AS timestamp(9) with time zone) AT TIME ZONE 'Europe/Berlin'",
            "to_iso8601(CAST(utc || ' UTC' AS timestamp with time zone) AT TIME ZONE '-05:00')",
            "CAST(CAST(utc || ' UTC' AS timestamp with time zone) AT TIME ZONE 'Asia/Kolkata' AS varchar)",
    })
    void testExplicitZoneIgnoresSessionZone(String time)
    {
        String sql = "SELECT retention_time(%s, 'Asia/Shanghai') FROM (VALUES '2024-03-01 17:00:00', '2024-03-02 03:00:00') t (utc)".formatted(time);
        for (String zone : List.of("UTC", "America/Los_Angeles")) {
            Session session = Session.builder(getSession()).setTimeZoneKey(TimeZoneKey.getTimeZoneKey(zone)).build();
            assertThat(query(session, sql)).matches("VALUES TIMESTAMP '2024-03-02 01:00:00', TIMESTAMP '2024-03-02 11:00:00'");
        }
    }

    @Test
    void testDaysAfterNewestEventAreIncomplete()
    {
        assertThat(query(
                """
                SELECT period_offset, retained, is_complete
                FROM TABLE(retention(
                    source => TABLE(SELECT 1 AS user_id, current_date - INTERVAL '9' DAY AS event_time),
                    granularity => 'day', max_offset => 2, as_of => current_date))"""))
                .matches("VALUES (0, BIGINT '1', true), (1, 0, false), (2, 0, false)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tinyint", "bigint", "real", "double", "decimal(9, 2)", "decimal(38, 10)"})
    void testAmounts(String type)
    {
        String events =
                """
                SELECT user_id, event_time, true AS is_start, x > 0 AS is_return, CAST(x AS %s) AS amount
                FROM (VALUES ('a', '2024-01-10', 40), ('a', '2024-02-03', -40), ('b', '2024-01-20', 25), ('b', '2024-02-20', 30), ('b', '2024-02-21', NULL))
                    AS t (user_id, event_time, x)""".formatted(type);
        MaterializedResult expected = computeActual("VALUES (BIGINT '1', CAST(-10 AS decimal(38, 6)), 27.5e0, -10e0, -15e0), (2, 65, 32.5e0, 65e0, 65e0)");
        for (Form form : Form.values()) {
            String call = form.formatCall(events, true, List.of(), "granularity => 'month', max_offset => 1, amount => DESCRIPTOR(amount)");
            assertThat(query("SELECT retained, amount, lifetime_value, net_retention_rate * 65, gross_retention_rate * 65 FROM " + call))
                    .result().matches(expected);
        }
    }

    @Test
    void testFutureAndExtremeDates()
    {
        String events = "SELECT * FROM (VALUES %s) t (user_id, event_time)";
        assertCounts(
                events.formatted("(1, DATE '2024-03-01'), (1, DATE '9999-12-31'), (2, current_date + INTERVAL '3' DAY), (3, DATE '5881580-07-11')"),
                "('2024-03-01', 0, 1, 1)");
        assertCounts(
                events.formatted("(1, DATE '-5877641-06-23'), (2, DATE '0202-03-01'), (3, DATE '0999-12-31'), (4, DATE '1000-01-01')"),
                "('1000-01-01', 0, 1, 1)");
    }

    @Test
    void testSkippedRowsAreSkippedWhole()
    {
        assertUpdate(
                """
                CREATE VIEW skipped_rows AS SELECT * FROM (VALUES
                    ('a', '2024-03-01 09:00', 5e0), ('None', '2024-03-01', nan()), ('b', '0202-03-01', nan()), ('b', '1970-01-01', infinity()),
                    ('None', 'yesterday', 1e0), (NULL, 'yesterday', 1e0)) t (user_id, event_time, amount)""");
        String expected = "VALUES (DATE '2024-03-01', CAST(5 AS decimal(38, 6)))";
        for (Form form : Form.values()) {
            String call = form.formatCall("TABLE skipped_rows", false, List.of(), "granularity => 'day', max_offset => 1, amount => DESCRIPTOR(amount)");
            assertThat(query("SELECT cohort, amount FROM " + call)).matches(expected);
        }
        assertUpdate("CREATE SCHEMA retention.skipped_rows WITH (source = 'hive.test.skipped_rows', amount = 'amount', time_zone = 'Asia/Tokyo', shards = 1)");
        assertThat(query("SELECT cohort, amount FROM retention.skipped_rows.retention_daily")).matches(expected);
        assertThat(query("SELECT count(*) FROM retention.skipped_rows.growth_daily")).matches("VALUES BIGINT '1'");
        assertThat(query("SELECT last_day, amount FROM retention.skipped_rows.members")).matches(expected);
        assertThat(query("SELECT sum(events), sum(skipped_events) FROM retention.skipped_rows.health")).matches("VALUES (BIGINT '6', BIGINT '5')");
    }

    @Test
    void testTodayIsIncomplete()
    {
        assertThat(query(
                """
                SELECT period_offset, is_complete
                FROM TABLE(retention(
                    source => TABLE(SELECT 1 AS user_id, current_date - INTERVAL '1' DAY AS event_time),
                    granularity => 'day', max_offset => 5, as_of => current_date))"""))
                .matches("VALUES (0, true), (1, false)");
    }

    @Test
    void testResultColumns()
    {
        assertThat(query(
                """
                SELECT * FROM TABLE(retention(
                    source => TABLE(SELECT 'x' AS "Plan", DATE '2024-03-01' AS "EVENT_TIME", MAP() AS ignored, 1 AS User_Id),
                    granularity => ' Day ', max_offset => 3, as_of => DATE '2024-03-01', segment_by => DESCRIPTOR(plan, user_id), brackets => ARRAY[2]))"""))
                .result()
                .hasColumnNames("cohort", "Plan", "User_Id", "period_offset", "period_offset_end", "cohort_size", "retained", "retention_rate", "is_complete")
                .matches("VALUES (DATE '2024-03-01', 'x', 1, 0, 1, BIGINT '1', BIGINT '1', 1e0, false)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', value = {
            "false | true",
            "1e0 | nan()",
            "DECIMAL '9.5' | DECIMAL '12345678901234567890.5'",
            "TIMESTAMP '2024-01-01 05:00:00.123456 +08:00' | TIMESTAMP '2024-01-01 00:00:00.123456 UTC'",
            "X'7f' | X'80'",
            "ARRAY[1, 2] | ARRAY[1, NULL]",
            "ARRAY[1] | ARRAY[1, 0]",
            "ROW(1, ARRAY['b']) | ROW(NULL, ARRAY['a'])",
    })
    void testSegmentsOfAnyOrderableType(String smaller, String larger)
    {
        String events =
                """
                SELECT user_id, DATE '2024-03-01' AS event_time, ARRAY[%s, %s, NULL][choice] AS label
                FROM (VALUES (1, 2), (1, 1), (2, 3), (2, 2), (3, 3), (4, 2)) t (user_id, choice)""".formatted(smaller, larger);
        String labelName = "CASE WHEN label IS NULL THEN 'null' WHEN label IS NOT DISTINCT FROM %s THEN 'smaller' ELSE 'larger' END".formatted(smaller);
        MaterializedResult expected = computeActual("VALUES ('larger', BIGINT '2'), ('null', 1), ('smaller', 1)");
        for (Form form : Form.values()) {
            String call = form.formatCall(events, false, List.of("label"), "granularity => 'day', max_offset => 0");
            assertThat(query("SELECT %s, cohort_size FROM %s".formatted(labelName, call))).result().matches(expected);
        }
    }

    @Test
    void testNullFlagsAndActivities()
    {
        String events = "SELECT 1 AS user_id, DATE '2024-03-01' AS event_time, * FROM (VALUES (true, NULL), (NULL, false)) t (is_start, is_return)";
        for (Form form : Form.values()) {
            assertThat(query("SELECT cohort_size, retained FROM " + form.formatCall(events, true, List.of(), "granularity => 'day', max_offset => 0")))
                    .matches("VALUES (BIGINT '1', BIGINT '0')");
        }
        String startsOnly = "SELECT retention_activity(1, '20240301') AS start_activity, NULL AS return_activity";
        assertThat(query("SELECT retained FROM TABLE(retention(TABLE(%s), 'day', 0))".formatted(startsOnly))).matches("VALUES BIGINT '0'");
        assertThat(query("SELECT retention_activity(1, ''), retention_merge(NULL), retention_users(NULL), retention_shard(CAST(NULL AS bigint))"))
                .matches("VALUES (CAST(NULL AS varbinary), CAST(NULL AS varbinary), BIGINT '0', CAST(NULL AS bigint))");
    }

    @Test
    void testOneColumnInSeveralRoles()
    {
        assertThat(query(
                """
                SELECT untyped_null, retained FROM TABLE(retention(
                    source => TABLE(
                        SELECT activity AS start_activity, activity AS return_activity, NULL AS untyped_null
                        FROM (SELECT retention_activity(1, '20240301') AS activity)),
                    granularity => 'day', max_offset => 0, segment_by => DESCRIPTOR(untyped_null)))"""))
                .matches("VALUES (NULL, BIGINT '1')");
    }

    @Test
    void testWindow()
    {
        assertThat(query("SELECT DISTINCT retention_users(retention_activity(id, %s) OVER ()) FROM %s".formatted(DATE_OF_DAY, VISITS)))
                .matches("VALUES BIGINT '3'");
    }

    @Test
    void testRowsSortedByUser()
    {
        computeActual(
                """
                CREATE TABLE by_user WITH (bucketed_by = ARRAY['id'], bucket_count = 3, sorted_by = ARRAY['id']) AS
                SELECT 'user-' || CAST(n AS varchar) AS id, TIMESTAMP '2024-03-01 00:00:00' + (visit * visit * n % 4000) * INTERVAL '1' HOUR AS event_time
                FROM UNNEST(sequence(1, 3000)) AS users (n), UNNEST(sequence(0, n % 12)) AS visits (visit)""");
        String values = "SELECT retention_shard(id, 7), to_hex(md5(retention_activity(id, event_time))) FROM %s GROUP BY 1";

        // the row number keeps the optimizer from removing the shuffle
        assertThat(query(values.formatted("by_user")))
                .matches(values.formatted("(SELECT *, row_number() OVER (ORDER BY random()) AS row_index FROM by_user) WHERE row_index > 0"))
                .result().rowCount().isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ORC", "PARQUET"})
    void testEncodedBlocks(String format)
    {
        // repeated values are dictionary encoded, the partition key is run-length encoded, and one column is all NULL
        String table = "encoded_" + format.toLowerCase(ENGLISH);
        computeActual(
                """
                CREATE TABLE %s WITH (format = '%s', partitioned_by = ARRAY['dt']) AS
                SELECT CAST(id AS varchar) AS id, CAST(%s AS varchar) AS time_text, CAST(NULL AS varchar) AS null_text, CAST(%s AS varchar) AS dt
                FROM %s, UNNEST(sequence(1, 3000))""".formatted(table, format, DATE_OF_DAY, DATE_OF_DAY, VISITS));
        assertUpdate("CALL system.create_empty_partition('test', '%s', ARRAY['dt'], ARRAY['2024-03-09'])".formatted(table));

        assertCounts("SELECT id AS user_id, dt AS event_time FROM " + table, VISIT_COUNTS);
        assertCounts("SELECT id AS user_id, time_text AS event_time FROM " + table, VISIT_COUNTS);
        assertCounts("SELECT dt AS user_id, dt AS event_time FROM " + table, "('2024-03-01', 0, 1, 1), ('2024-03-01', 1, 1, 0), ('2024-03-02', 0, 1, 1)");
        assertNoCounts("SELECT null_text AS user_id, dt AS event_time FROM " + table);
        assertNoCounts("SELECT id AS user_id, null_text AS event_time FROM " + table);
    }

    @Test
    void testIcebergDeletesAndTimeTravel()
    {
        assertUpdate("CREATE TABLE iceberg.test.visits (user_id bigint, event_time date)");
        assertNoCounts("SELECT * FROM iceberg.test.visits");

        assertUpdate("INSERT INTO iceberg.test.visits SELECT id, %s FROM %s".formatted(DATE_OF_DAY, VISITS), 6);
        Object snapshotId = computeScalar("SELECT snapshot_id FROM iceberg.test.\"visits$refs\"");
        assertUpdate("DELETE FROM iceberg.test.visits WHERE user_id = 1 AND event_time = DATE '2024-03-01'", 1);

        assertCounts("SELECT * FROM iceberg.test.visits", "('2024-03-01', 0, 1, 1), ('2024-03-01', 1, 1, 0), ('2024-03-02', 0, 2, 2)");
        assertCounts("SELECT * FROM iceberg.test.visits FOR VERSION AS OF " + snapshotId, VISIT_COUNTS);
    }

    private void assertSameUser(String... ids)
    {
        String values = Stream.of(ids)
                .map("SELECT retention_shard(%1$s, 1000000) AS shard, retention_activity(%1$s, current_date) AS activity"::formatted)
                .collect(joining(" UNION ALL "));
        assertThat(query("SELECT count(DISTINCT shard), retention_users(retention_merge(activity)) FROM (%s)".formatted(values)))
                .matches("VALUES (BIGINT '1', BIGINT '1')");
    }

    private void assertCounts(String events, String expectedRows)
    {
        MaterializedResult expected = computeActual(
                """
                SELECT date(cohort), period_offset, CAST(cohort_size AS bigint), CAST(retained AS bigint)
                FROM (VALUES %s) t (cohort, period_offset, cohort_size, retained)""".formatted(expectedRows));
        for (Form form : Form.values()) {
            assertThat(query(formatCountsQuery(form, events))).describedAs(form.name()).result().matches(expected);
        }
    }

    private void assertNoCounts(String events)
    {
        for (Form form : Form.values()) {
            assertThat(query(formatCountsQuery(form, events))).describedAs(form.name()).returnsEmptyResult();
        }
    }

    private static String formatCountsQuery(Form form, String events)
    {
        return "SELECT cohort, period_offset, cohort_size, retained FROM " + form.formatCall(events, false, List.of(), "granularity => 'day', max_offset => 3");
    }
}
