package io.trinoretention.benchmark;

import com.google.errorprone.annotations.FormatMethod;
import io.trinoretention.benchmark.BenchmarkQuery.Category;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

import static java.util.Locale.ENGLISH;
import static java.util.function.BinaryOperator.minBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

/**
 * The timings of all completed cases, as text and as Markdown tables: of cases with baselines, of targets, and of queries without baselines.
 */
final class Report
{
    private static final String TARGET_HEADER =
            """

            | Case | Plugin, s | Baseline | Baseline, s | Baseline ÷ plugin | Target |
            |---|--:|---|--:|--:|--:|
            """;
    private static final String QUERY_HEADER =
            """

            | Case | Query | Seconds | CPU seconds | Peak MB |
            |---|---|--:|--:|--:|
            """;

    private final Map<String, List<Timing>> timingsByCase = new LinkedHashMap<>();
    private final List<String> targetRows = new ArrayList<>();
    private final List<String> queryRows = new ArrayList<>();

    /**
     * Records a case, and returns a line for each of its queries.
     */
    String addCase(String caseName, Map<Category, Double> targetRatios, List<Timing> timings)
    {
        if (timings.stream().allMatch(timing -> timing.query().category() == Category.PLUGIN)) {
            timings.forEach(timing -> queryRows.add(format(
                    "| %s | %s | %.3f | %.2f | %s |\n",
                    caseName,
                    timing.query().label(),
                    timing.seconds(),
                    timing.cpuSeconds(),
                    formatMegabytes(timing.peakBytes()))));
        }
        else {
            timingsByCase.put(caseName, timings);
        }
        if (!targetRatios.isEmpty()) {
            addTargetRows(caseName, targetRatios, timings);
        }
        return formatTimings(caseName, timings);
    }

    static String formatTimings(String caseName, List<Timing> timings)
    {
        return timings.stream()
                .map(timing -> format(
                        "%-33s %-37s %7.3f s %6.2fx %7s s CPU %8s MB peak %8s MB read%n",
                        caseName,
                        timing.query().label(),
                        timing.seconds(),
                        timing.seconds() / timings.getFirst().seconds(),
                        formatNumber(2, Optional.of(timing.cpuSeconds()).filter(seconds -> seconds > 0)),
                        formatMegabytes(timing.peakBytes()),
                        formatMegabytes(timing.bytesRead())))
                .collect(joining());
    }

    String toMarkdownTable()
    {
        StringBuilder table = new StringBuilder()
                .append("| Case | Plugin, s | Peak MB | Lower bound, s | Group and exchange, s | Best SQL, s | Best SQL ÷ plugin ")
                .append("| Textbook, s | DuckDB textbook, s | DuckDB masks, s |\n")
                .append("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n");
        timingsByCase.forEach((caseName, timings) -> {
            double pluginSeconds = timings.getFirst().seconds();
            Optional<Double> bestSqlSeconds = findFastest(timings, Category.OPTIMIZED, Category.TEXTBOOK);
            Optional<Double> lowerBoundSeconds = selectSeconds(timings, Category.LOWER_BOUND).max(Comparator.naturalOrder());
            table.append(Stream.of(
                            caseName,
                            formatNumber(3, Optional.of(pluginSeconds)),
                            formatMegabytes(timings.getFirst().peakBytes()),
                            formatNumber(2, lowerBoundSeconds),
                            formatNumber(2, findFastest(timings, Category.EXCHANGE)),
                            formatNumber(2, bestSqlSeconds),
                            formatNumber(1, bestSqlSeconds.map(seconds -> seconds / pluginSeconds)),
                            formatNumber(1, findFastest(timings, Category.TEXTBOOK)),
                            formatNumber(2, findFastest(timings, Category.DUCKDB_TEXTBOOK)),
                            formatNumber(2, findFastest(timings, Category.DUCKDB_OPTIMIZED)))
                    .collect(joining(" | ", "| ", " |\n")));
        });
        if (!targetRows.isEmpty()) {
            table.append(TARGET_HEADER).append(String.join("", targetRows));
        }
        if (!queryRows.isEmpty()) {
            table.append(QUERY_HEADER).append(String.join("", queryRows));
        }
        return table.toString();
    }

    private void addTargetRows(String caseName, Map<Category, Double> targetRatios, List<Timing> timings)
    {
        double pluginSeconds = timings.getFirst().seconds();
        Map<Category, Timing> fastestBaselines = timings.stream()
                .skip(1)
                .collect(toMap(timing -> timing.query().category(), timing -> timing, minBy(Comparator.comparingDouble(Timing::seconds)), TreeMap::new));
        fastestBaselines.forEach((category, baseline) -> targetRows.add(format(
                "| %s | %.3f | %s | %.3f | %.2f | %s |\n",
                caseName,
                pluginSeconds,
                baseline.query().label(),
                baseline.seconds(),
                baseline.seconds() / pluginSeconds,
                formatNumber(1, Optional.ofNullable(targetRatios.get(category))))));
    }

    private static Optional<Double> findFastest(List<Timing> timings, Category... categories)
    {
        return selectSeconds(timings, categories).min(Comparator.naturalOrder());
    }

    private static Stream<Double> selectSeconds(List<Timing> timings, Category... categories)
    {
        return timings.stream()
                .filter(timing -> List.of(categories).contains(timing.query().category()))
                .map(Timing::seconds);
    }

    private static String formatMegabytes(long bytes)
    {
        return bytes == 0 ? "" : formatNumber(bytes < 10_000_000 ? 1 : 0, Optional.of(bytes / 1e6));
    }

    private static String formatNumber(int decimals, Optional<Double> value)
    {
        return value.map(number -> BigDecimal.valueOf(number).setScale(decimals, RoundingMode.HALF_UP).toString()).orElse("");
    }

    @FormatMethod
    private static String format(String pattern, Object... values)
    {
        return String.format(ENGLISH, pattern, values);
    }
}
