package io.trinoretention.plugin.query;

import io.trino.spi.ErrorCodeSupplier;
import io.trino.testing.MaterializedResult;
import io.trino.testing.QueryRunner.MaterializedResultWithPlan;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.spi.StandardErrorCode.INVALID_SCHEMA_PROPERTY;
import static io.trino.spi.StandardErrorCode.INVALID_VIEW;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trino.spi.StandardErrorCode.PERMISSION_DENIED;
import static io.trino.spi.StandardErrorCode.SCHEMA_NOT_FOUND;
import static io.trino.testing.QueryAssertions.assertEqualsIgnoreOrder;
import static io.trino.testing.TestingNames.randomNameSuffix;
import static io.trinoretention.plugin.query.RetentionQueryRunner.DATA_DIRECTORY;
import static io.trinoretention.plugin.query.RetentionQueryRunner.SOURCES_DIRECTORY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

/**
 * Declaring a source, and its views while it has no store.
 */
final class TestDeclarations
        extends AbstractRetentionQueryTest
{
    private static final String EVENTS =
            """
            SELECT
                CAST(id AS varchar) AS user_id, CAST(time AS timestamp(3)) AS event_time, CAST(country AS varchar) AS country,
                id || '@example.com' AS email, price, MAP(ARRAY[1], ARRAY[1]) AS tags, substr(time, 1, 10) AS dt
            FROM (VALUES
                ('a', 'DE', '2024-01-01 23:00', 5), ('a', 'DE', '2024-01-30 09:00', 7), ('a', 'US', '2024-02-02 09:00', NULL),
                ('b', 'US', '2024-01-30 09:00', 1), ('None', 'US', '2024-01-30 09:00', 9), ('c', 'US', '2024-02-02 09:00', 0)) t (id, country, time, price)""";

    // The access rules in rules.json apply to this schema
    @BeforeAll
    void createSchema()
    {
        assertUpdate("CREATE SCHEMA secured");
    }

    @Test
    void testViews()
    {
        declareEvents("shop");
        assertThat(computeActual("SHOW TABLES FROM retention.shop").getOnlyColumn()).containsExactlyInAnyOrder(
                "gaps",
                "growth_daily",
                "growth_monthly",
                "growth_weekly",
                "health",
                "members",
                "refreshes",
                "retention_daily",
                "retention_monthly",
                "retention_weekly",
                "revenue_monthly",
                "status");
        String retentionColumns = "cohort, country, period_offset, retained, amount, complete_cohort_size, complete_retained";
        assertThat(query("SELECT %s FROM retention.shop.retention_monthly".formatted(retentionColumns)))
                .matches(
                        """
                        VALUES
                            (DATE '2024-01-01', VARCHAR 'DE', 0, BIGINT '1', CAST(12 AS decimal(38, 6)), BIGINT '1', BIGINT '1'),
                            (DATE '2024-01-01', 'DE', 1, 1, 0, NULL, NULL),
                            (DATE '2024-01-01', 'US', 0, 1, 1, 1, 1),
                            (DATE '2024-01-01', 'US', 1, 0, 0, NULL, NULL),
                            (DATE '2024-02-01', 'US', 0, 1, 0, NULL, NULL)""");
        assertThat(query("SELECT * FROM retention.shop.growth_daily WHERE period = DATE '2024-02-02'")).matches(
                """
                VALUES
                    (DATE '2024-02-02', VARCHAR 'DE', BIGINT '1', BIGINT '0', BIGINT '0', BIGINT '1', BIGINT '0', BIGINT '1', false, BIGINT '1', BIGINT '1'),
                    (DATE '2024-02-02', 'US', 1, 1, 0, 0, 0, 2, false, 2, 2)""");
        String memberColumns = "country, start_day, last_day, active_days, active_days_28, amount";
        assertThat(query("SELECT %s FROM retention.shop.members WHERE user_key = retention_key('a')".formatted(memberColumns)))
                .matches("VALUES (VARCHAR 'DE', DATE '2024-01-01', DATE '2024-02-02', BIGINT '3', BIGINT '2', CAST(12 AS decimal(38, 6)))");
        assertThat(query("SELECT * FROM retention.shop.health WHERE day >= DATE '2024-01-30'")).skippingTypesCheck().matches(
                """
                VALUES
                    (DATE '2024-01-30', BIGINT '3', BIGINT '1', false, NULL, NULL),
                    (DATE '2024-01-31', 0, 0, false, NULL, NULL),
                    (DATE '2024-02-01', 0, 0, false, NULL, NULL),
                    (DATE '2024-02-02', 2, 0, false, NULL, NULL)""");
        assertThat(query("SELECT * FROM TABLE(retention(TABLE(retention.shop.activity), 'week', 52))"))
                .matches("SELECT * FROM TABLE(retention(TABLE(secured.shop), 'week', 52))");
        assertThat(query("SELECT count(*), count_if(remarks <> '') FROM system.jdbc.columns WHERE table_cat = 'retention' AND table_schem = 'shop'"))
                .matches("VALUES (BIGINT '118', BIGINT '118')");
    }

    @Test
    void testMonthlyMembersAreCountedOnEveryWorker()
    {
        declareEvents("distributed");
        MaterializedResultWithPlan result = getQueryRunner().executeWithPlan(getSession(), "SELECT cohort, amount FROM retention.distributed.monthly_members");
        assertEqualsIgnoreOrder(
                result.result(),
                computeActual("VALUES (DATE '2024-01-01', CAST(1 AS decimal(38, 6))), (DATE '2024-01-01', 12), (DATE '2024-02-01', 0)"));
        assertThat(getQueryStats(result).getOperatorSummaries())
                .filteredOn(operator -> operator.getOperatorType().equals("TableFunctionOperator"))
                .singleElement()
                .satisfies(operator -> assertThat(operator.getTotalDrivers()).isGreaterThanOrEqualTo(3));
    }

    @Test
    void testSegmentNameConflictsWithColumnOfUnlistedView()
    {
        assertUpdate("CREATE VIEW secured.conflicting AS SELECT *, 1 AS return_days FROM (%s)".formatted(EVENTS));
        assertFails(
                "CREATE SCHEMA retention.conflicting WITH (source = 'hive.secured.conflicting', segments = ARRAY['return_days'])",
                INVALID_SCHEMA_PROPERTY,
                "segments names 'return_days'");
    }

    @Test
    void testStatementInErrorMessageRuns()
    {
        createEvents("quoted");
        assertUpdate("CREATE SCHEMA retention.\"my-shop\" WITH (source = 'hive.secured.quoted', store = 'iceberg.test.order', shards = 1)");
        String message = catchThrowable(() -> computeActual("TABLE retention.\"my-shop\".refresh")).getMessage();
        computeActual(message.substring(message.indexOf("CREATE TABLE")));
        assertThat(query("SELECT count(*) FROM retention.\"my-shop\".health WHERE refreshed_at IS NOT NULL")).matches("VALUES BIGINT '33'");
    }

    @Test
    void testTimeZone()
    {
        createEvents("zoned");
        assertUpdate("CREATE SCHEMA retention.zoned WITH (source = 'hive.secured.zoned', time_zone = 'Asia/Shanghai')");
        assertThat(query("SELECT min(cohort) FROM retention.zoned.retention_daily")).matches("VALUES DATE '2024-01-02'");
        // a date has no time of day to convert
        assertUpdate("CREATE SCHEMA retention.zoned_dates WITH (source = 'hive.secured.zoned', event_time = 'dt', time_zone = 'America/Los_Angeles')");
        assertThat(query("SELECT min(cohort) FROM retention.zoned_dates.retention_daily")).matches("VALUES DATE '2024-01-01'");
    }

    @Test
    void testSpecialCharactersInIdentifiers()
            throws IOException
    {
        createEvents("special");
        String schema = "retention.\"../up; it's \"\"odd\"\" 100%\"";
        assertUpdate("CREATE VIEW secured.\"odd view\" AS SELECT user_id AS \"who\"\") --\", dt AS \"when's\", country AS \"a, b%s\" FROM secured.special");
        assertUpdate(
                """
                CREATE SCHEMA %s WITH (
                    source = 'hive.secured."odd view"', user_id = 'who") --', event_time = 'when''s', segments = ARRAY['a, b%%s'],
                    store = 'iceberg.test.odd_store')""".formatted(schema));
        String select = "SELECT \"a, b%s\", * FROM " + schema + ".retention_monthly";
        MaterializedResult liveResult = computeActual(select);
        computeActual("CREATE TABLE iceberg.test.odd_store AS SELECT * FROM " + schema + ".first_load");
        computeActual("CREATE OR REPLACE TABLE iceberg.test.odd_store AS SELECT * FROM " + schema + ".refresh");
        assertThat(SOURCES_DIRECTORY.resolve("..%2Fup%3B+it%27s+%22odd%22+100%25.json")).content().contains("\"version\" : 1");

        String createSchema = (String) computeScalar("SHOW CREATE SCHEMA " + schema);
        assertUpdate("DROP SCHEMA " + schema + " CASCADE");
        assertFails("TABLE " + schema + ".health", SCHEMA_NOT_FOUND, "does not exist");
        assertUpdate(createSchema);
        assertThat(query(select)).result().matches(liveResult).rowCount().isEqualTo(5);
        try (Stream<Path> files = Files.list(DATA_DIRECTORY)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".json"));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            max_days = 3                       | needs the property source
            source = 'events'                  | source must be catalog.schema.name
            source = 'hive.secured.nothing'    | The source hive.secured.nothing does not exist
            source = 'retention.shop.members'  | cannot be inside a retention catalog
            $, store = '#'                     | store names the source itself
            $, user_id = 'uid'                 | has no column 'uid', which the property user_id stands for
            $, event_time = 'price'            | The column 'price', as event_time, must hold dates, timestamps or text
            $, is_start = 'country'            | The column 'country', as is_start, must hold booleans
            $, amount = 'country'              | must hold numbers
            $, partition_column = 'tags'       | must hold dates, timestamps, date text or yyyymmdd integers
            $, segments = ARRAY['tags']        | 'tags' cannot be
            $, segments = ARRAY['dt', 'DT']    | names 'DT' twice
            $, segments = ARRAY['user_id']     | which the views have a column for already
            $, segments = ARRAY['dt', NULL]    | segments must be of type array(varchar)
            $, time_zone = 'UTC'') --'         | time_zone must be a zone
            $, mode = 'on''--'                 | mode must be one of
            $, shards = 0                      | shards must be from 1 to 8,192, but is 0
            $, max_weeks = 10001               | max_weeks must be from 0 to 10,000
            """)
    void testInvalidProperties(String properties, String message)
    {
        String table = "hive.secured.invalid_" + randomNameSuffix();
        assertUpdate("CREATE TABLE %s AS %s WITH NO DATA".formatted(table, EVENTS), 0);
        assertThat(query("CREATE SCHEMA retention.invalid WITH (%s)".formatted(properties.replace("$", "source = '#'").replace("#", table)))).failure()
                .hasErrorCode(INVALID_SCHEMA_PROPERTY, INVALID_FUNCTION_ARGUMENT)
                .hasMessageContaining(message)
                .hasMessageNotContaining("email");
        assertThat(SOURCES_DIRECTORY.resolve("invalid.json")).doesNotExist();
    }

    @Test
    void testHandWrittenDeclarationFiles()
            throws IOException
    {
        createEvents("by_hand");
        Path directory = Files.createDirectories(SOURCES_DIRECTORY);
        Files.writeString(directory.resolve("By_Hand.json"), "\uFEFF{\r\n\"version\": 1, \"source\": \"hive.secured.by_hand\", \"max_days\": 0}\r\n");
        Files.writeString(directory.resolve("truncated.json"), "{\"version\": 1, \"sou");
        Files.writeString(directory.resolve("newer.json"), "{\"version\": 2}");
        Files.writeString(directory.resolve("typo.json"), "{\"version\": 1, \"source\": \"hive.secured.by_hand\", \"segment\": []}");
        Files.writeString(directory.resolve("dropped.json"), "{\"version\": 1, \"source\": \"hive.secured.dropped\"}");

        assertThat(query("TABLE retention.by_hand.retention_daily")).result().rowCount().isEqualTo(3);
        assertFails("TABLE retention.truncated.health", INVALID_SCHEMA_PROPERTY, "The file truncated.json in retention.sources-dir is broken");
        assertFails("TABLE retention.newer.health", INVALID_SCHEMA_PROPERTY, "its version is 2, and this release reads 1");
        assertFails("TABLE retention.typo.health", INVALID_SCHEMA_PROPERTY, "but is 'segment'");
        assertFails("TABLE retention.dropped.health", INVALID_SCHEMA_PROPERTY, "The source hive.secured.dropped does not exist");
        assertThat(computeActual("SELECT table_schema FROM retention.information_schema.columns").getOnlyColumnAsSet())
                .contains("by_hand")
                .doesNotContain("truncated", "dropped");
        assertThat(computeActual("SELECT schema_name FROM system.metadata.table_comments WHERE catalog_name = 'retention'").getOnlyColumnAsSet())
                .contains("by_hand");
        assertUpdate("DROP SCHEMA retention.truncated CASCADE");
        assertFails("DROP SCHEMA retention.system CASCADE", NOT_SUPPORTED, "cannot be dropped");
    }

    @ParameterizedTest
    @ValueSource(strings = {
            "TABLE(retention(TABLE(secured.$), 'day', 0))",
            "TABLE(retention(TABLE(SELECT retention_activity(user_id, dt) AS activity FROM secured.$), 'day', 0))",
            "retention.$.retention_daily WHERE period_offset = 0",
    })
    void testAccessControl(String relation)
    {
        String name = "access_" + randomNameSuffix();
        declareEvents(name);
        String memberCount = "SELECT sum(cohort_size) FROM " + relation.replace("$", name);
        assertDenied("outsider", memberCount, "secured." + name);
        assertDenied("no_ids", memberCount, "secured." + name);
        // Trino reports a denied function inside a view as an invalid view
        assertThat(query(sessionForUser("no_function"), memberCount)).failure()
                .hasErrorCode(relation.startsWith("TABLE") ? PERMISSION_DENIED : INVALID_VIEW)
                .hasMessageContainingAll("Access Denied", "function retention");
        assertThat(query(sessionForUser("no_email"), memberCount)).matches("VALUES BIGINT '3'");
        assertThat(query(sessionForUser("germany_only"), memberCount)).matches("VALUES BIGINT '1'");
        assertThat(query(sessionForUser("masked"), memberCount)).matches("VALUES BIGINT '1'");
    }

    @Test
    void testAccessToSegmentsAndDeclarations()
    {
        declareEvents("segmented");
        String segments =
                """
                SELECT DISTINCT %1$s
                FROM TABLE(retention(source => TABLE(secured.segmented), granularity => 'day', max_offset => 0, segment_by => DESCRIPTOR(%1$s)))""";
        assertDenied("no_email", segments.formatted("email"), "secured.segmented");
        assertThat(query(sessionForUser("masked"), segments.formatted("country"))).matches("VALUES VARCHAR 'hidden'");
        assertThat(computeScalar("EXPLAIN " + segments.formatted("country"))).asString().contains("country").doesNotContain("email");
        assertDenied("outsider", "CREATE SCHEMA retention.denied WITH (source = 'hive.secured.segmented')", "retention");
        assertDenied("outsider", "DROP SCHEMA retention.segmented CASCADE", "retention");
    }

    private void createEvents(String name)
    {
        assertUpdate("CREATE TABLE secured.%s WITH (partitioned_by = ARRAY['dt']) AS %s".formatted(name, EVENTS), 6);
    }

    private void declareEvents(String name)
    {
        createEvents(name);
        assertUpdate("CREATE SCHEMA retention.%1$s WITH (source = 'Hive.Secured.%1$s', segments = ARRAY['Country'], amount = 'price', partition_column = 'dt')"
                .formatted(name));
    }

    private void assertFails(String sql, ErrorCodeSupplier errorCode, String message)
    {
        assertThat(query(sql)).failure()
                .hasErrorCode(errorCode)
                .hasMessageContaining(message);
    }

    private void assertDenied(String user, String sql, String deniedObject)
    {
        assertThat(query(sessionForUser(user), sql)).failure()
                .hasErrorCode(PERMISSION_DENIED)
                .hasMessageContainingAll("Access Denied", deniedObject);
    }
}
