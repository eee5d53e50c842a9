package io.trinoretention.tests.product;

import io.trinoretention.launcher.SqlClient;
import io.trinoretention.testing.PublicData;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;

import static io.trinoretention.tests.product.JdbcRows.queryRows;
import static org.assertj.core.api.Assertions.assertThat;

@EnabledIfEnvironmentVariable(named = PublicData.SETTING, matches = ".+", disabledReason = PublicData.MISSING)
final class TestPublishedAnswers
{
    private static final List<String> SOURCE_FORMS = List.of(
            "SELECT * FROM %s",
            "SELECT retention_activity(user_id, event_time) AS activity FROM %s GROUP BY retention_shard(user_id)");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock =
            """
            online-retail | , country varchar, is_purchase varchar | is_purchase = 'true' | 'month', 12 | true                        | 91
            gamelaunch    | ""                                     | true                 | 'day', 10   | cohort <= DATE '2016-05-06' | 110
            """)
    void testEveryPublishedCell(String name, String additionalColumns, String filter, String arguments, String publishedFilter, int cellCount)
            throws IOException, SQLException
    {
        List<List<Object>> expected = PublishedTable.readRows(name);
        assertThat(expected).hasSize(cellCount);
        Files.copy(PublicData.resolve(name + "/events.csv"), Files.createDirectories(SharedServer.DATA_DIRECTORY.resolve(name)).resolve("events.csv"));

        try (SqlClient client = SharedServer.SERVER.connect()) {
            String table = "published." + name.replace('-', '_');
            client.execute("CREATE SCHEMA IF NOT EXISTS hive.published");
            client.execute("CREATE SCHEMA IF NOT EXISTS iceberg.published");
            client.execute(
                    """
                    CREATE TABLE hive.%s (user_id varchar, event_time varchar%s)
                    WITH (format = 'CSV', skip_header_line_count = 1, external_location = 'local:///%s')
                    """.formatted(table, additionalColumns, name));
            client.execute(
                    """
                    CREATE TABLE iceberg.%1$s AS
                    SELECT CAST(nullif(user_id, '') AS bigint) AS user_id, CAST(event_time AS timestamp) AS event_time FROM hive.%1$s WHERE %2$s
                    """.formatted(table, filter));

            for (String events : List.of("hive.%s WHERE %s".formatted(table, filter), "iceberg." + table)) {
                for (String source : SOURCE_FORMS) {
                    String sql = "SELECT cohort, period_offset, retained FROM TABLE(retention(TABLE(%s), %s)) WHERE %s"
                            .formatted(source.formatted(events), arguments, publishedFilter);
                    assertThat(queryRows(client, sql))
                            .containsExactlyInAnyOrderElementsOf(expected);
                }
            }
        }
    }
}
