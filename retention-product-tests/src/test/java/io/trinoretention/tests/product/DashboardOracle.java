package io.trinoretention.tests.product;

import com.google.common.hash.Hashing;
import io.trinoretention.launcher.SqlClient;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleFunction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Locale.ENGLISH;

/**
 * Computes what a dashboard must show with plain SQL, which uses no view or function of the plugin.
 *
 * @param cellTable the table that has a row for each segment, cohort and offset
 */
record DashboardOracle(SqlClient client, String unit, String cellTable)
{
    static final DoubleFunction<String> COUNT = value -> formatNumber(value, 0);
    static final DoubleFunction<String> AMOUNT = value -> formatNumber(value, 2);
    static final DoubleFunction<String> WHOLE_PERCENT = value -> formatNumber(value * 100, 0) + "%";
    static final DoubleFunction<String> PERCENT = value -> formatNumber(value * 100, 1) + "%";

    /**
     * @param eventsSql a query with the columns {@code user_id}, {@code day}, {@code segment}, {@code is_start}, {@code is_return} and {@code amount}
     * @param unit day, week or month
     * @param endSql the first day that is not over
     * @param hasDataSql a condition on {@code period} that is false for the periods without data
     */
    static DashboardOracle create(SqlClient client, String eventsSql, String unit, String endSql, int maxOffset, String hasDataSql)
            throws SQLException
    {
        // tests with the same arguments share a table
        String table = "app.cells_" + Hashing.farmHashFingerprint64().hashString(List.of(eventsSql, unit, endSql, maxOffset, hasDataSql).toString(), UTF_8);
        client.execute(
                """
                CREATE TABLE IF NOT EXISTS %6$s AS
                WITH activity AS (
                    SELECT *, sum(if(age = 0, amount)) OVER (PARTITION BY user_id, segment) AS first_amount
                    FROM (
                        SELECT user_id, segment, date_trunc('%2$s', first_day) AS cohort,
                            date_diff('%2$s', date_trunc('%2$s', first_day), date_trunc('%2$s', day)) AS age,
                            bool_or(is_return) AS has_returned, sum(amount) AS amount
                        FROM (SELECT *, min(if(is_start, day)) OVER (PARTITION BY user_id, segment) AS first_day FROM (%1$s))
                        WHERE day >= first_day
                        GROUP BY 1, 2, 3, 4)),
                totals AS (
                    SELECT segment, cohort, map_agg(age, sums) AS sums
                    FROM (
                        SELECT segment, cohort, age,
                            ARRAY[count(*), count_if(has_returned), sum(amount), sum(least(first_amount, amount)), sum(least(first_amount, 0))] AS sums
                        FROM activity
                        GROUP BY 1, 2, 3)
                    GROUP BY 1, 2)
                SELECT *, date_add('%2$s', 1, period) <= %3$s AS is_over, %5$s AS has_data,
                    sum(amount) OVER (PARTITION BY segment, cohort ORDER BY age) AS total_amount
                FROM (
                    SELECT segment, cohort, age, date_add('%2$s', age, cohort) AS period,
                        CAST(sums[0][1] AS bigint) AS size, CAST(cell[2] AS bigint) AS returned, cell[3] AS amount, sums[0][3] AS first_amount,
                        -- a member without activity keeps the smaller of 0 and their first amount
                        cell[4] + sums[0][5] - cell[5] AS kept_amount
                    FROM (
                        SELECT *, coalesce(element_at(sums, age), ARRAY[0, 0, 0, 0, 0]) AS cell
                        FROM totals CROSS JOIN UNNEST(sequence(0, %4$s)) AS ages (age)))
                """.formatted(eventsSql, unit, endSql, maxOffset, hasDataSql, table));
        return new DashboardOracle(client, unit, table);
    }

    // Rounds the binary value, as JavaScript does
    static String formatNumber(double value, int decimals)
    {
        return String.format(ENGLISH, "%,." + decimals + "f", new BigDecimal(value).setScale(decimals, RoundingMode.HALF_UP));
    }

    /**
     * Returns the rows of a query as a table shows them. Each number takes the next of {@code formats}, and the last one repeats.
     */
    static List<List<String>> queryTable(SqlClient client, String sql, List<DoubleFunction<String>> formats)
            throws SQLException
    {
        List<List<String>> rows = new ArrayList<>();
        for (List<Object> row : client.execute(sql).rows()) {
            List<String> cells = new ArrayList<>();
            int numberCount = 0;
            for (Object value : row) {
                cells.add(switch (value) {
                    case null -> "N/A";
                    case Number number -> formats.get(Math.min(numberCount++, formats.size() - 1)).apply(number.doubleValue());
                    default -> value.toString();
                });
            }
            rows.add(cells);
        }
        return rows;
    }

    /**
     * @param sql a query of the x value, the name of a series, and its value
     */
    static Map<String, List<String>> queryTooltips(SqlClient client, String sql, DoubleFunction<String> format)
            throws SQLException
    {
        Map<String, List<String>> tooltips = new TreeMap<>();
        for (List<Object> row : client.execute(sql).rows()) {
            List<String> lines = tooltips.computeIfAbsent(row.getFirst().toString(), _ -> new ArrayList<>());
            lines.add(row.get(1) + " " + format.apply(((Number) row.get(2)).doubleValue()));
            Collections.sort(lines);
        }
        return tooltips;
    }

    List<List<String>> queryRateGrid(String condition)
            throws SQLException
    {
        return queryCohortGrid("sum(returned) * 1e0 / sum(size)", WHOLE_PERCENT, condition);
    }

    List<List<String>> queryCountGrid()
            throws SQLException
    {
        return queryCohortGrid("sum(returned)", COUNT, "true");
    }

    List<List<String>> queryCohortGrid(String cellSql, DoubleFunction<String> format, String condition)
            throws SQLException
    {
        String sql =
                """
                SELECT substr(CAST(cohort AS varchar), 1, %s), max(size), array_agg(cell ORDER BY age) FILTER (WHERE is_over)
                FROM (SELECT cohort, age, is_over, sum(size) AS size, if(has_data, %s) AS cell FROM cells WHERE %s GROUP BY cohort, age, is_over, has_data)
                GROUP BY cohort
                ORDER BY cohort DESC
                """.formatted(unit.equals("month") ? 7 : 10, cellSql, condition);
        return queryGrid(sql, format);
    }

    List<List<String>> querySegmentGrid()
            throws SQLException
    {
        String sql =
                """
                SELECT segment, max(size), array_agg(cell ORDER BY age) FILTER (WHERE cell IS NOT NULL)
                FROM (
                    SELECT segment, age, sum(size) AS size, sum(if(is_over, returned)) * 1e0 / sum(if(is_over, size)) AS cell
                    FROM cells GROUP BY 1, 2)
                GROUP BY segment
                ORDER BY 2 DESC
                """;
        return queryGrid(sql, WHOLE_PERCENT);
    }

    List<List<String>> querySummary(String condition, List<Integer> offsets)
            throws SQLException
    {
        List<String> rates = offsets.stream()
                .map("sum(if(age = %1$s AND is_over AND has_data, returned)) * 1e0 / sum(if(age = %1$s AND is_over AND has_data, size))"::formatted)
                .toList();
        String sql = "SELECT min(cohort), date_add('%s', 1, max(cohort)) - INTERVAL '1' DAY, sum(if(age = 0, size)), %s FROM cells WHERE %s"
                .formatted(unit, String.join(", ", rates), condition);
        return queryTable(client, buildWithClause() + sql, List.of(COUNT, PERCENT));
    }

    /**
     * @param seriesSql the name of a curve, as an expression over {@code segment}
     */
    Map<String, List<String>> queryCurves(String seriesSql, String condition)
            throws SQLException
    {
        String sql = "SELECT age, %s, sum(returned) * 1e0 / sum(size) FROM cells WHERE is_over AND has_data AND %s GROUP BY 1, 2"
                .formatted(seriesSql, condition);
        return queryTooltips(client, buildWithClause() + sql, PERCENT);
    }

    /**
     * @param sql a query of the label, the member count and the array of cells of each row, in which NULL is a cell without data
     */
    private List<List<String>> queryGrid(String sql, DoubleFunction<String> format)
            throws SQLException
    {
        List<List<String>> rows = new ArrayList<>();
        for (List<Object> row : client.execute(buildWithClause() + sql).rows()) {
            List<String> cells = new ArrayList<>(List.of((String) row.get(0), COUNT.apply((Long) row.get(1))));
            if (row.get(2) instanceof Array values) {
                for (Object value : (Object[]) values.getArray()) {
                    cells.add(value instanceof Number number ? format.apply(number.doubleValue()) : "no data");
                }
            }
            rows.add(cells);
        }
        int columnCount = rows.stream().mapToInt(List::size).max().orElse(0);
        rows.forEach(cells -> cells.addAll(Collections.nCopies(columnCount - cells.size(), "")));
        return rows;
    }

    private String buildWithClause()
    {
        return "WITH cells AS (TABLE %s) ".formatted(cellTable);
    }
}
