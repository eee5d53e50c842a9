package io.trinoretention.plugin.query;

import io.trino.testing.MaterializedRow;
import io.trinoretention.testing.PublicData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;

import static io.trino.spi.StandardErrorCode.INVALID_FUNCTION_ARGUMENT;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

final class TestForecast
        extends AbstractRetentionQueryTest
{
    private static final String CURVE = createCurve("2024-01-01", "a", 1000, 700, 560, 480, 420, 385, 350);

    @Test
    void testKaplanMeierOverCohorts()
    {
        // February is at risk at offset 1 only, since its second row is not complete
        String source = "%s UNION ALL %s UNION ALL VALUES (DATE '2024-02-01', 'a', 2, 100, 0, false)"
                .formatted(createCurve("2024-01-01", "a", 100, 80, 40), createCurve("2024-02-01", "a", 100, 40));
        assertQuery(
                "SELECT period_offset, observed_rate, forecast_rate FROM TABLE(forecast(TABLE(%s), 3))".formatted(source),
                "VALUES (0, 1.0, NULL), (1, 0.6, NULL), (2, 0.3, NULL), (3, NULL, NULL)");
    }

    @Test
    void testSaturatedFit()
    {
        // alpha = beta = 1 gives 1, 1/2, 1/3, 1/4
        String source = createCurve("2024-01-01", "a", 600, 300, 200);
        assertQuery(
                """
                SELECT period_offset, round(forecast_rate, 4), round(expected_periods, 4),
                    round(alpha, 3), round(beta, 3), c, round(log_likelihood, 2), holdout_error
                FROM TABLE(forecast(source => TABLE(%s), horizon => 3, model => 'sbg')) WHERE period_offset IN (0, 3)""".formatted(source),
                "VALUES (0, 1.0, 1.0, 1.0, 1.0, 1.0, -606.84, NULL), (3, 0.25, 2.0833, 1.0, 1.0, 1.0, -606.84, NULL)");
    }

    @Test
    void testHoldoutError()
    {
        // without the last offset the fit is 1 / (t + 1), which gives 150 where 120 are observed
        String source = createCurve("2024-01-01", "a", 600, 300, 200, 120);
        assertQuery("SELECT round(holdout_error, 4) FROM TABLE(forecast(source => TABLE(%s), horizon => 0, model => 'sbg'))".formatted(source), "VALUES 0.25");
    }

    @Test
    void testSegments()
    {
        String source = String.join(
                " UNION ALL ",
                CURVE,
                createCurve("2024-01-01", "flat", 50, 50, 50, 50, 50, 50, 50),
                "VALUES (DATE '2024-03-01', NULL, 0, 5, 5, false)");
        assertQuery(
                """
                SELECT plan, count(*), count(observed_rate), count(forecast_rate), count(holdout_error)
                FROM TABLE(forecast(TABLE(%s), 9, DESCRIPTOR(plan))) GROUP BY 1""".formatted(source),
                "VALUES ('a', 10, 7, 10, 10), ('flat', 10, 7, 0, 0), (NULL, 10, 0, 0, 0)");
        // without segment_by, the rows of one cohort and offset are added
        assertThat(query("SELECT * FROM TABLE(forecast(TABLE(%s), 9))".formatted(source)))
                .matches("SELECT * FROM TABLE(forecast(TABLE(%s), 9))".formatted(createCurve("2024-01-01", "sum", 1050, 750, 610, 530, 470, 435, 400)));
    }

    @Test
    void testResultOfRetention()
    {
        String source =
                """
                SELECT * FROM TABLE(retention(
                    source => TABLE(
                        SELECT user_id, TIMESTAMP '2024-01-01 00:00' + hours * INTERVAL '1' HOUR AS event_time
                        FROM UNNEST(sequence(1, 600)) AS users (user_id), UNNEST(sequence(0, least(600 / user_id - 1, 6))) AS t (hours)),
                    granularity => 'hour', max_offset => 9, mode => 'streak'))""";
        assertQuery("SELECT round(forecast_rate, 4) FROM TABLE(forecast(TABLE(%s), 9)) WHERE period_offset = 9".formatted(source), "VALUES 0.1");
        assertQueryReturnsEmptyResult("SELECT * FROM TABLE(forecast(TABLE(%s WHERE retained < 0), 9))".formatted(source));
    }

    @Test
    void testInvalidCalls()
    {
        assertRejected(createCurve("2024-01-01", "a", 10, 4, 5), "cohort 2024-01-01 rises from 4 to 5 at offset 2. Call retention with mode => 'streak'");
        assertRejected("SELECT *, 3 AS period_offset_end FROM (%s)".formatted(CURVE), "Call retention without brackets");
        assertRejected(CURVE + " WHERE period_offset <> 2", "cohort 2024-01-01 has no complete row at offset 2");
        assertRejected(CURVE + " UNION ALL " + createCurve("2024-01-01", "b", 5, 4), "it adds up to 1005 at first and to 1000 at offset 2");
        assertRejected(CURVE + " UNION ALL VALUES (DATE '2024-01-01', 'a', 1, 5, NULL, true)", "retained must not be NULL");
        assertRejected(createCurve("2024-01-01", "a", 10, -1), "retained must be from 0 to cohort_size (10), but is -1");
        assertRejected("SELECT cohort, period_offset, cohort_size, retained FROM (%s)".formatted(CURVE), "source has no column is_complete");
        assertRejected("SELECT 'x' AS cohort", "cohort must be date or timestamp(0), but is varchar(1)");
        assertCallRejected("TABLE(%s), -1".formatted(CURVE), "horizon must be from 0 to 10,000, but is -1");
        assertCallRejected("source => TABLE(%s), horizon => 1, model => 'bg'".formatted(CURVE), "model must be one of 'bdw', 'sbg', but is 'bg'");
        assertCallRejected("TABLE(%s) PARTITION BY plan, 1".formatted(CURVE), "use segment_by");
        assertCallRejected("TABLE(SELECT *, 1 AS alpha FROM (%s)), 1, DESCRIPTOR(alpha)".formatted(CURVE), "alpha, which is a column of the result");
    }

    @Test
    @EnabledIfEnvironmentVariable(named = PublicData.SETTING, matches = ".+", disabledReason = PublicData.MISSING)
    void testPublishedFits()
            throws IOException
    {
        List<String[]> survivors = readCsv("survival-curves/survivors.csv");
        List<String[]> fits = readCsv("survival-curves/expected.csv");
        assertThat(fits).hasSize(3);
        for (String[] expected : fits) {
            int[] survivorCounts = survivors.stream()
                    .filter(row -> row[0].equals(expected[1]) && Integer.parseInt(row[1]) <= Integer.parseInt(expected[2]))
                    .mapToInt(row -> Integer.parseInt(row[2]))
                    .toArray();
            String sql = "SELECT alpha, beta, c, log_likelihood FROM TABLE(forecast(source => TABLE(%s), horizon => 0, model => '%s'))"
                    .formatted(createCurve("2000-01-01", expected[1], survivorCounts), expected[0]);
            MaterializedRow actual = computeActual(sql).getMaterializedRows().getFirst();
            for (int field = 0; field < actual.getFieldCount(); field++) {
                String printed = expected[3 + field];
                if (!printed.isEmpty()) {
                    // within one unit of the last printed digit
                    double tolerance = Math.pow(10, printed.indexOf('.') + 1 - printed.length());
                    assertThat((double) actual.getField(field)).as(String.join(",", expected)).isCloseTo(Double.parseDouble(printed), within(tolerance));
                }
            }
        }
    }

    private void assertRejected(String source, String message)
    {
        assertCallRejected("TABLE(%s), 3".formatted(source), message);
    }

    private void assertCallRejected(String arguments, String message)
    {
        assertTrinoExceptionThrownBy(() -> computeActual("SELECT * FROM TABLE(forecast(%s))".formatted(arguments)))
                .hasErrorCode(INVALID_FUNCTION_ARGUMENT)
                .hasMessageContaining(message);
    }

    private static List<String[]> readCsv(String path)
            throws IOException
    {
        return Files.readAllLines(PublicData.resolve(path)).stream().skip(1).map(line -> line.split(",", -1)).toList();
    }

    private static String createCurve(String cohort, String plan, int... survivorCounts)
    {
        String rows = IntStream.range(0, survivorCounts.length)
                .mapToObj(offset -> "(DATE '%s', '%s', %s, %s, %s, true)".formatted(cohort, plan, offset, survivorCounts[0], survivorCounts[offset]))
                .collect(joining(", "));
        return "SELECT * FROM (VALUES %s) AS t (cohort, plan, period_offset, cohort_size, retained, is_complete)".formatted(rows);
    }
}
