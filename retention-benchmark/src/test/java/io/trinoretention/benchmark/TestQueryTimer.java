package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.benchmark.BenchmarkQuery.Engine;
import io.trinoretention.launcher.SqlClient;
import org.junit.jupiter.api.Test;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestQueryTimer
{
    @Test
    void testResultsAreCompared()
            throws SQLException
    {
        // the timer works with any JDBC engine
        try (SqlClient engine = new SqlClient("jdbc:duckdb:")) {
            QueryTimer timer = new QueryTimer(Map.of(Engine.TRINO, engine::execute), 2, 10);
            BenchmarkQuery pluginQuery = new BenchmarkQuery(Category.PLUGIN, "plugin", "VALUES (0, 5), (1, 0)");
            BenchmarkQuery lowerBound = new BenchmarkQuery(Category.LOWER_BOUND, "lower bound", "VALUES (9)");
            BenchmarkQuery withoutZeros = new BenchmarkQuery(Category.OPTIMIZED, "without zeros", "VALUES (0, 5)");

            assertThat(timer.measureInterleaved(List.of(pluginQuery, lowerBound, withoutZeros))).hasSize(3);
            assertThatThrownBy(() -> timer.measureInterleaved(List.of(pluginQuery, new BenchmarkQuery(Category.OPTIMIZED, "wrong", "VALUES (0, 6)"))))
                    .hasMessage("The results of 'wrong' and 'plugin' differ in the rows [[0, 5], [0, 6]]");
        }
    }
}
