package io.trinoretention.plugin.query;

import io.trino.testing.MaterializedResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

import static io.trino.spi.StandardErrorCode.GENERIC_USER_ERROR;
import static io.trino.spi.StandardErrorCode.INVALID_SCHEMA_PROPERTY;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.parallel.ExecutionMode.SAME_THREAD;

@Execution(SAME_THREAD)
final class TestWarehouseViews
        extends AbstractRetentionQueryTest
{
    private static final String RATES = "SELECT * FROM ads.ads_member_retention_rate";
    private static final String DETAIL = "SELECT device_id, app_v, brand, add_date, retention_date, dt FROM dws.dws_member_retention_day";

    // Device, account, app version, brand and day of March.
    // Device a has duplicate rows and is added again; d is the second phone of account 1; the last add is a day ahead.
    private static final String ADDS =
            """
            ('a', '1', '2', 'x', 1), ('a', '1', '1', 'y', 1), ('a', '1', '1', 'y', 1), ('b', '2', NULL, 'x', 1), ('c', '3', '1', 'x', 1),
            ('', NULL, '1', 'x', 1), ('d', '1', '1', 'x', 2), ('a', '1', '3', 'x', 4), ('e', '5', '1', 'x', 6)""";
    private static final String STARTS =
            """
            ('a', '1', '9', 'z', 1), ('a', '1', '9', 'z', 2), ('a', '1', '9', 'z', 2), ('b', '2', '9', 'z', 2), ('', NULL, '9', 'z', 2),
            ('d', '1', '9', 'z', 3), ('a', '1', '9', 'z', 5), ('stranger', '9', '9', 'z', 5)""";

    @ParameterizedTest
    @ValueSource(strings = {"hive", "iceberg"})
    void testViews(String catalog)
    {
        ViewSet views = createTables(catalog);
        views.execute("CREATE SCHEMA ads");
        views.execute("CREATE TABLE ads.ads_member_retention_count AS SELECT 7 AS history");
        assertThatThrownBy(views::install)
                .hasMessageContaining("The table ads.ads_member_retention_count has the name of a view in this script, and is never dropped");
        assertThat(views.query("TABLE ads.ads_member_retention_count")).matches("VALUES 7");
        views.execute("ALTER TABLE ads.ads_member_retention_count RENAME TO ads.old_counts");
        views.install();

        assertCountsAndRates(views);
        assertDetail(views);
        assertColumns(views);
        assertThat(countInputRows(views, RATES)).as("one scan of each source").isEqualTo(9 + 8);
        assertThat(countInputRows(views, DETAIL + " WHERE dt = '2024-03-03'")).as("one partition of the starts").isBetween(2L, 9L + 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hive", "iceberg"})
    void testSettings(String catalog)
    {
        ViewSet views = createTables(catalog);
        views.install("max_days = 30", "max_days = 1");
        assertThat(views.query("SELECT max(retention_day), (SELECT max(retention_date) FROM dws.dws_member_retention_day) FROM (%s)".formatted(RATES)))
                .matches("VALUES (1, 1)");

        views.install("user_id = 'device_id', cohorts = 'recurring'", "user_id = 'uid', cohorts = 'first_time'");
        assertThat(views.query(RATES)).matches(
                """
                VALUES
                    (VARCHAR '2024-03-01', 1, BIGINT '2', VARCHAR '2024-03-02', BIGINT '3', CAST(66.67 AS decimal(10, 2))),
                    ('2024-03-01', 2, 1, '2024-03-03', 3, 33.33),
                    ('2024-03-01', 3, 0, '2024-03-04', 3, 0.00),
                    ('2024-03-01', 4, 1, '2024-03-05', 3, 33.33)""");
        assertThat(views.query("SELECT uid, add_date, retention_date FROM dws.dws_member_retention_day"))
                .matches("VALUES (VARCHAR '1', VARCHAR '2024-03-01', 1), ('1', '2024-03-01', 2), ('1', '2024-03-01', 4), ('2', '2024-03-01', 1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hive", "iceberg"})
    void testNewRowsUpgradeAndStore(String catalog)
    {
        ViewSet views = createTables(catalog);
        views.installWithoutComments();

        // 1 of 32 is 3.125%, which rounds half up
        String manyDevices = IntStream.range(0, 32).mapToObj("('many%s', NULL, '1', 'x', 3)"::formatted).collect(joining(", "));
        views.execute("INSERT INTO dws.dws_member_add_day " + selectRows(manyDevices));
        views.execute("INSERT INTO dws.dws_member_start_day " + selectRows("('many0', NULL, '1', 'x', 4)"));
        assertThat(views.query(RATES))
                .containsAll("VALUES (VARCHAR '2024-03-03', 1, BIGINT '1', VARCHAR '2024-03-04', BIGINT '32', CAST(3.13 AS decimal(10, 2)))");

        // today's partition is excluded
        MaterializedResult expected = views.execute(RATES);
        String today = selectRows("('a', '1', '9', 'z', 1)").replace("format('2024-03-%02d', day)", "CAST(current_date AS varchar)");
        views.execute("INSERT INTO dws.dws_member_start_day " + today);
        assertThat(views.query(RATES)).result().matches(expected);

        List.of("views.sql", "stored.sql", "load.sql").forEach(views::runFirstRelease);
        views.execute("DELETE FROM dws.dws_member_start_day WHERE dt <= '2024-03-02'");
        assertThatThrownBy(views::installWithoutComments).hasMessageContaining("Run upgrade/warehouse.sql");
        assertThatThrownBy(views::upgrade).hasMessageContaining("source_ttl is not set");
        views.install("max_days = 30", "max_days = 30, source_ttl = 'none'");
        views.upgrade();
        views.installWithoutComments();
        assertThat(views.query(RATES)).result().matches(expected);

        // the start table expires sooner than the add table, and the script is idempotent
        views.execute("DELETE FROM dws.dws_member_start_day WHERE dt <= '2024-03-03'");
        String refresh = "CREATE OR REPLACE TABLE iceberg.dws.member_store AS SELECT * FROM retention.warehouse.refresh";
        assertThatThrownBy(() -> views.execute(refresh)).hasMessageContaining("source_ttl");
        views.install("max_days = 30", "max_days = 30, source_ttl = '90d'");
        views.execute(refresh);
        views.installWithoutComments();
        assertThat(views.query(RATES)).result().matches(expected);

        views.install("user_id = 'device_id'", "user_id = 'uid'");
        assertThat(views.query(RATES)).failure()
                .hasErrorCode(GENERIC_USER_ERROR)
                .hasMessageContaining("was made from other columns");
        assertThat(query("TABLE retention.warehouse.rebuild")).failure()
                .hasErrorCode(INVALID_SCHEMA_PROPERTY)
                .hasMessageContainingAll("archived partitions", "name a new store");
    }

    @Test
    void testDeclarationFromConfigMap()
            throws IOException
    {
        ViewSet views = createTables("hive");
        String schema = views.installFromConfigMap();
        views.execute("CREATE SCHEMA iceberg.dws");
        views.execute("CREATE TABLE iceberg.dws.member_store AS TABLE %s.first_load".formatted(schema));
        assertCountsAndRates(views);
        assertDetail(views);
    }

    private static void assertCountsAndRates(ViewSet views)
    {
        // the denominator is that of add_date, duplicates count once, day 4 is included, and 2 of 3 is 66.67
        assertThat(views.query(RATES)).matches(
                """
                VALUES
                    (VARCHAR '2024-03-01', 1, BIGINT '2', VARCHAR '2024-03-02', BIGINT '3', CAST(66.67 AS decimal(10, 2))),
                    ('2024-03-01', 2, 0, '2024-03-03', 3, 0.00),
                    ('2024-03-01', 3, 0, '2024-03-04', 3, 0.00),
                    ('2024-03-01', 4, 1, '2024-03-05', 3, 33.33),
                    ('2024-03-02', 1, 1, '2024-03-03', 1, 100.00),
                    ('2024-03-02', 2, 0, '2024-03-04', 1, 0.00),
                    ('2024-03-02', 3, 0, '2024-03-05', 1, 0.00),
                    ('2024-03-04', 1, 1, '2024-03-05', 1, 100.00)""");
        assertThat(views.query("TABLE ads.ads_member_retention_count"))
                .matches("SELECT add_date, retention_day, retention_count, dt FROM (%s)".formatted(RATES));
    }

    private static void assertDetail(ViewSet views)
    {
        assertThat(views.query(DETAIL)).matches(
                """
                VALUES
                    (VARCHAR 'a', VARCHAR '1', VARCHAR 'y', VARCHAR '2024-03-01', 1, VARCHAR '2024-03-02'),
                    ('a', '1', 'y', '2024-03-01', 4, '2024-03-05'),
                    ('a', '3', 'x', '2024-03-04', 1, '2024-03-05'),
                    ('b', NULL, 'x', '2024-03-01', 1, '2024-03-02'),
                    ('d', '1', 'x', '2024-03-02', 1, '2024-03-03')""");
    }

    private static void assertColumns(ViewSet views)
    {
        String columns =
                """
                SELECT array_join(array_agg(column_name || ' ' || data_type ORDER BY ordinal_position), ', ')
                FROM information_schema.columns WHERE table_schema = '%s' AND table_name = '%s'""";
        assertThat(views.execute(columns.formatted("ads", "ads_member_retention_rate")).getOnlyValue()).isEqualTo(
                "add_date varchar, retention_day integer, retention_count bigint, dt varchar, new_mid_count bigint, retention_ratio decimal(10,2)");
        assertThat(views.execute(columns.formatted("dws", "dws_member_retention_day")).getOnlyValue()).isEqualTo(
                "device_id varchar, uid varchar, app_v varchar, os_type varchar, language varchar, channel varchar, area varchar, brand varchar, " +
                        "add_date varchar, retention_date integer, dt varchar");
        views.assertComments("'dws', 'ads'", 4);
    }

    private long countInputRows(ViewSet views, String sql)
    {
        return getQueryStats(getQueryRunner().executeWithPlan(views.session(), sql)).getPhysicalInputPositions();
    }

    private ViewSet createTables(String catalog)
    {
        ViewSet views = new ViewSet("warehouse", getQueryRunner(), sessionForCatalog(catalog));
        views.dropSchemas("dws", "ads");
        views.execute("CREATE SCHEMA dws");
        views.execute("CREATE TABLE dws.dws_member_add_day %s AS %s".formatted(views.formatPartitioning("dt"), selectRows(ADDS)));
        views.execute("CREATE TABLE dws.dws_member_start_day %s AS %s".formatted(views.formatPartitioning("dt"), selectRows(STARTS)));
        return views;
    }

    private static String selectRows(String values)
    {
        return """
               SELECT
                   CAST(device AS varchar) AS device_id, CAST(account AS varchar) AS uid, CAST(version AS varchar) AS app_v,
                   VARCHAR 'ios' AS os_type, VARCHAR 'en' AS language, VARCHAR 'store' AS channel, VARCHAR 'north' AS area,
                   CAST(make AS varchar) AS brand, format('2024-03-%%02d', day) AS dt
               FROM (VALUES %s) t (device, account, version, make, day)""".formatted(values);
    }
}
