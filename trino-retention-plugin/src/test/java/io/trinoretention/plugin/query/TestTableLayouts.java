package io.trinoretention.plugin.query;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.testing.TestingNames.randomNameSuffix;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Tables that are declared without a view in between.
 */
final class TestTableLayouts
        extends AbstractRetentionQueryTest
{
    // Around the end of a month, with late arrivals. Half of the events are on the next day in Shanghai.
    private static final String EVENTS =
            """
            SELECT
                CAST(index % 7 AS varchar) AS user_id,
                TIMESTAMP '2024-02-28 10:00:00.000' + index / 3 * INTERVAL '12' HOUR AS event_time,
                TIMESTAMP '2024-02-28 10:00:00.000' + (index / 3 + index % 3) * INTERVAL '12' HOUR AS arrival_time,
                CAST(if(index % 7 < 3, 'DE', 'US') AS varchar) AS country
            FROM UNNEST(sequence(0, 20)) t (index)""";
    private static final String EXPECTED_RETENTION =
            """
            WITH activity AS (SELECT DISTINCT user_id, country, date(event_time + INTERVAL '8' HOUR) AS day FROM (%s))
            SELECT cohort, country, CAST(date_diff('day', cohort, day) AS integer), count(*)
            FROM (SELECT *, min(day) OVER (PARTITION BY user_id) AS cohort FROM activity)
            GROUP BY 1, 2, 3""".formatted(EVENTS);

    @ParameterizedTest
    @EnumSource
    void testLiveViewsMatchPlainSql(VendorTable table)
    {
        String name = "layout_" + randomNameSuffix();
        assertUpdate(table.formatCreateTable(name, EVENTS), 21);
        assertMatchesPlainSql(table.getQualifiedName(name), table.getDeclarationProperties());
    }

    @Test
    void testRedirectedTable()
    {
        assertUpdate(VendorTable.SEGMENT.formatCreateTable("layout_redirected", EVENTS), 21);
        assertMatchesPlainSql("redirecting_hive.test.layout_redirected", VendorTable.SEGMENT.getDeclarationProperties());
    }

    @Test
    void testPaths()
    {
        // the first part of the paths is also the name of the view
        assertUpdate(
                """
                CREATE VIEW layout_paths AS SELECT
                    CAST(ROW(1, ROW(DATE '2024-03-01'), 5, 'nested', 'nested')
                        AS row(id integer, "At" row(day date), price integer, "Plan" varchar, os varchar)) AS layout_paths,
                    100 AS price,
                    VARCHAR 'exact' AS "layout_paths.os"
                """);
        assertUpdate(
                """
                CREATE SCHEMA retention.layout_paths WITH (
                    source = 'hive.test.layout_paths', user_id = 'layout_paths.id', event_time = 'layout_paths.at.DAY', amount = 'layout_paths.price',
                    segments = ARRAY['layout_paths.plan', 'layout_paths.os'], shards = 1)""");
        assertThat(query("SELECT cohort, plan, \"layout_paths.os\", amount FROM retention.layout_paths.retention_daily"))
                .matches("VALUES (DATE '2024-03-01', VARCHAR 'nested', VARCHAR 'exact', CAST(5 AS decimal(38, 6)))");
    }

    @Test
    void testSince()
    {
        String schema = declareView(EVENTS, "since = '2024-02-29'");
        assertThat(query("SELECT cohort, cohort_size FROM %s.retention_daily WHERE period_offset = 0".formatted(schema)))
                .matches("VALUES (DATE '2024-02-29', BIGINT '1')");
        assertThat(query("SELECT period, new_users, total_users FROM %s.growth_daily ORDER BY period LIMIT 1".formatted(schema)))
                .matches("VALUES (DATE '2024-02-29', BIGINT '1', BIGINT '7')");
    }

    // 1709334000 is 2024-03-01 23:00:00 UTC
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            1709337599.9e0                           | time_encoding = 'epoch_seconds'
            DECIMAL '1709337599.9'                   | time_encoding = 'epoch_seconds'
            CAST(1709334000000000 AS decimal(20, 0)) | time_encoding = 'epoch_micros', partition_column = 'event_time'
            CAST('1709334000000' AS char(20))        | time_encoding = 'epoch_millis'
            20240301                                 | time_encoding = 'yyyymmdd', time_zone = 'America/Los_Angeles'
            DATE '2024-03-01'                        | partition_column = 'zoned'
            DATE '2024-03-01'                        | partition_columns = ARRAY['year', 'month', 'day']
            """)
    void testTypes(String eventTime, String properties)
    {
        String columns = "TIMESTAMP '2024-03-02 01:00 +08:00' AS zoned, SMALLINT '2024' AS year, '3' AS month, 1 AS day";
        String schema = declareView("SELECT 1 AS user_id, %s AS event_time, %s".formatted(eventTime, columns), properties);
        assertThat(query("SELECT cohort, day FROM %1$s.retention_daily, %1$s.health".formatted(schema)))
                .matches("VALUES (DATE '2024-03-01', DATE '2024-03-01')");
    }

    @Test
    void testInvalidTimeWithoutUserIsSkipped()
    {
        String events = "SELECT * FROM (VALUES (1, 1709334000000), (NULL, 1709334000)) t (user_id, event_time)";
        String schema = declareView(events, "time_encoding = 'epoch_millis', time_zone = 'Asia/Shanghai'");
        assertThat(query("SELECT start_day FROM %s.members".formatted(schema))).matches("VALUES DATE '2024-03-02'");
        assertThat(query("SELECT day, events, skipped_events FROM %s.health".formatted(schema)))
                .matches("VALUES (DATE '2024-03-02', BIGINT '1', BIGINT '0'), (NULL, 1, 1)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            retention_daily | event_time = 'seconds', time_encoding = 'epoch_micros' | the value 1709334000 of event_time 'seconds'
            health          | partition_column = 'region'                            | the value 'eu' of partition_column 'region'
            health          | partition_column = 'seconds'                           | the value 1709334000 of partition_column 'seconds'
            health          | partition_columns = ARRAY['year', 'region', 'day']     | the value 'eu' of partition_columns 'region'
            health          | partition_columns = ARRAY['year', 'month', 'day']      | the value (2024, 2, 30) of partition_columns 'year, month, day'
            """)
    void testInvalidValues(String view, String properties, String message)
    {
        String events = "SELECT 1 AS user_id, DATE '2024-03-01' AS event_time, 1709334000 AS seconds, 'eu' AS region, 2024 AS year, 2 AS month, 30 AS day";
        assertThat(query("TABLE %s.%s".formatted(declareView(events, properties), view))).failure()
                .hasErrorCode(INVALID_FUNCTION_ARGUMENT)
                .hasMessageContaining(message);
    }

    private void assertMatchesPlainSql(String source, String properties)
    {
        String schema = declareSource(source, "time_zone = 'Asia/Shanghai', " + properties);
        assertThat(query("SELECT cohort, country, period_offset, retained FROM %s.retention_daily WHERE retained > 0".formatted(schema)))
                .matches(EXPECTED_RETENTION);
        assertThat(query("SELECT day, events FROM %s.health".formatted(schema)))
                .matches("SELECT date(arrival_time), count(*) FROM (%s) GROUP BY 1".formatted(EVENTS));
    }

    private String declareView(String query, String properties)
    {
        String view = "hive.test.layout_" + randomNameSuffix();
        assertUpdate("CREATE VIEW %s AS %s".formatted(view, query));
        return declareSource(view, properties);
    }

    private String declareSource(String source, String properties)
    {
        String schema = "retention.layout_" + randomNameSuffix();
        assertUpdate("CREATE SCHEMA %s WITH (source = '%s', shards = 2, %s)".formatted(schema, source, properties));
        return schema;
    }
}
