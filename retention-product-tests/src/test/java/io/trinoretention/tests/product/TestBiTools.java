package io.trinoretention.tests.product;

import io.trinoretention.launcher.SqlClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static io.trinoretention.tests.product.JdbcRows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.TestInstance.Lifecycle.PER_CLASS;

/**
 * The requests that Tableau, Metabase and DBeaver make through the JDBC driver.
 */
@TestInstance(PER_CLASS)
final class TestBiTools
{
    private static final String MONTHLY =
            """
            SELECT * FROM TABLE(retention.system.retention(
                TABLE(SELECT retention_activity(device_id, dt) AS activity FROM hive.dws.dws_member_start_day GROUP BY retention_shard(device_id)),
                'month', 1))""";

    private SqlClient client;

    @BeforeAll
    void connect()
            throws SQLException
    {
        client = SharedServer.SERVER.connect();
    }

    @AfterAll
    void disconnect()
            throws SQLException
    {
        client.close();
    }

    @Test
    void testMetadataOfAllCatalogs()
            throws SQLException
    {
        DatabaseMetaData metadata = client.getConnection().getMetaData();

        assertThat(readColumns(metadata.getSchemas(), "TABLE_CATALOG", "TABLE_SCHEM")).contains(row("retention", "system"), row("hive", "dashboards"));
        assertThat(readColumns(metadata.getTables(null, null, "%", null), "TABLE_CAT", "TABLE_NAME", "TABLE_TYPE"))
                .contains(row("hive", "user_retention", "VIEW"), row("hive", "ads_member_retention_rate", "VIEW"));
        assertThat(readColumns(metadata.getColumns(null, null, "%", "%"), "TABLE_NAME", "COLUMN_NAME", "TYPE_NAME", "REMARKS"))
                .contains(row("user_retention", "max_number_of_users", "bigint", "The cohort's size"))
                .contains(row("ads_member_retention_rate", "retention_ratio", "decimal(10,2)", "retention_count as a percentage of new_mid_count"));
        // the driver's getTables has no remarks for any table, so this is where tools find them
        assertThat(client.queryValue("SELECT comment FROM system.metadata.table_comments WHERE table_name = 'user_retention'"))
                .asString()
                .startsWith("Monthly cohorts");
    }

    @ParameterizedTest
    @CsvSource({
            "dws.dws_member_retention_day, 11",
            "ads.ads_member_retention_count, 4",
            "ads.ads_member_retention_rate, 6",
            "dashboards.user_retention, 9",
            "dashboards.user_activities, 7",
            "retention.app.retention_weekly, 17",
            "retention.app.members, 8",
    })
    void testLimitZeroReadsNoData(String view, int columns)
            throws SQLException
    {
        SqlClient.Result result = client.execute("SELECT * FROM %s LIMIT 0".formatted(view));

        assertThat(result.columns()).hasSize(columns);
        assertThat(result.statistics().orElseThrow().getPhysicalInputBytes()).isZero();
    }

    @Test
    void testPreparedStatementOnAView()
            throws SQLException
    {
        String sql = "SELECT retention_day, retention_ratio FROM ads.ads_member_retention_rate WHERE add_date = ? AND retention_day <= ?";
        try (PreparedStatement statement = client.getConnection().prepareStatement(sql)) {
            assertThat(statement.getMetaData().getColumnTypeName(2)).isEqualTo("decimal(10,2)");
        }
        assertThat(queryRows(client, sql, "2024-12-01", 7)).hasSize(7);
    }

    @Test
    void testParametersAsArguments()
            throws SQLException
    {
        String sql = MONTHLY
                .replace("TABLE(SELECT", "source => TABLE(SELECT")
                .replace("'month', 1", "granularity => ?, max_offset => ?, as_of => ?, mode => ?");
        String allComplete = "SELECT cohort, period_offset, cohort_size, retained, retention_rate, true FROM (%s)".formatted(MONTHLY);

        assertThat(queryRows(client, sql, "month", 1, LocalDate.of(2024, 12, 31), "on"))
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(queryRows(client, allComplete));
    }

    @Test
    void testUserDefinedViews()
            throws SQLException
    {
        client.execute("CREATE SCHEMA iceberg.reports");
        client.execute("CREATE VIEW iceberg.reports.live AS " + MONTHLY);
        client.execute("CREATE MATERIALIZED VIEW iceberg.reports.stored AS " + MONTHLY);
        client.execute("REFRESH MATERIALIZED VIEW iceberg.reports.stored");

        assertThat(queryRows(client, "TABLE iceberg.reports.live"))
                .hasSize(3)
                .containsExactlyInAnyOrderElementsOf(queryRows(client, MONTHLY))
                .containsExactlyInAnyOrderElementsOf(queryRows(client, "TABLE iceberg.reports.stored"));
    }

    @Test
    void testShowFunctions()
            throws SQLException
    {
        assertThat(client.execute("SHOW FUNCTIONS LIKE 'retention%'").rows())
                .allSatisfy(function -> assertThat(function.getLast()).asString().isNotEmpty())
                .extracting(List::getFirst)
                .containsOnly(
                        "retention",
                        "retention_by_shard",
                        "retention_activity",
                        "retention_amounts",
                        "retention_key",
                        "retention_merge",
                        "retention_only",
                        "retention_shard",
                        "retention_split",
                        "retention_time",
                        "retention_users",
                        "retention_without");
    }

    private static List<List<Object>> readColumns(ResultSet results, String... columns)
            throws SQLException
    {
        try (results) {
            List<List<Object>> rows = new ArrayList<>();
            while (results.next()) {
                List<Object> row = new ArrayList<>();
                for (String column : columns) {
                    row.add(results.getObject(column));
                }
                rows.add(row);
            }
            return rows;
        }
    }
}
