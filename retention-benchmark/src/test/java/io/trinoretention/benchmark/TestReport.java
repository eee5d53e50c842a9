package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;

import static org.assertj.core.api.Assertions.assertThat;

final class TestReport
{
    @Test
    void testRatioUsesFastestBaseline()
    {
        Report report = new Report();
        report.addCase("example", Map.of(), List.of(
                createTiming(Category.PLUGIN, 2),
                createTiming(Category.LOWER_BOUND, 1.25),
                createTiming(Category.EXCHANGE, 1.6),
                createTiming(Category.OPTIMIZED, 9),
                createTiming(Category.OPTIMIZED, 7),
                createTiming(Category.TEXTBOOK, 20)));

        assertThat(report.toMarkdownTable()).endsWith("| example | 2.000 | 120 | 1.25 | 1.60 | 7.00 | 3.5 | 20.0 |  |  |\n");
    }

    @Test
    void testTargetTableHasFastestBaselineOfEachCategory()
    {
        Report report = new Report();
        report.addCase("example", Map.of(Category.OPTIMIZED, 25.0), List.of(
                createTiming(Category.PLUGIN, 0.5),
                createTiming(Category.OPTIMIZED, 9),
                createTiming(Category.OPTIMIZED, 7),
                createTiming(Category.CLICKHOUSE_PARQUET, 2)));

        assertThat(report.toMarkdownTable()).endsWith(
                """
                | example | 0.500 | query | 7.000 | 14.00 | 25.0 |
                | example | 0.500 | query | 2.000 | 4.00 |  |
                """);
    }

    private static Timing createTiming(Category category, double seconds)
    {
        return new Timing(new BenchmarkQuery(category, "query", ""), seconds, 0, 120_000_000, 0);
    }
}
