package io.trinoretention.benchmark;

import com.google.common.collect.Sets;
import io.trino.jdbc.QueryStats;
import io.trinoretention.benchmark.BenchmarkQuery.Engine;
import io.trinoretention.launcher.SqlClient;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.toSet;

/**
 * Times queries in round-robin order, so that load on the machine affects them equally, and checks that their results are equal.
 */
final class QueryTimer
{
    private record Run(Timing timing, Set<String> rows) {}

    private static final int MAX_REPORTED_ROW_COUNT = 6;
    private static final int MAX_REPEATED_SECONDS = 2;

    private final Map<Engine, SqlExecutor> executors;
    private final int maxRunCount;
    private final double secondsPerQuery;
    // A baseline that several cases share is timed once
    private final Map<String, List<Run>> runsByBaselineSql = new HashMap<>();

    QueryTimer(Map<Engine, SqlExecutor> executors, int maxRunCount, double secondsPerQuery)
    {
        this.secondsPerQuery = secondsPerQuery;
        this.maxRunCount = Math.max(2, maxRunCount);
        this.executors = Map.copyOf(executors);
    }

    List<Timing> measureInterleaved(List<BenchmarkQuery> queries)
            throws SQLException
    {
        SequencedMap<BenchmarkQuery, List<Run>> runs = new LinkedHashMap<>();
        for (BenchmarkQuery query : queries) {
            boolean shared = !query.category().isPlugin() && !query.category().isLowerBound();
            runs.put(query, shared ? runsByBaselineSql.computeIfAbsent(query.sql(), _ -> new ArrayList<>()) : new ArrayList<>());
        }
        for (int round = 0; round < maxRunCount; round++) {
            for (BenchmarkQuery query : queries) {
                List<Run> completedRuns = runs.get(query);
                if (needsAnotherRun(query, completedRuns)) {
                    completedRuns.add(measureRun(query));
                }
            }
        }

        checkResultsEqual(runs);
        return runs.values().stream()
                .map(completedRuns -> getWarmMedian(completedRuns.stream().map(Run::timing).toList()))
                .toList();
    }

    private boolean needsAnotherRun(BenchmarkQuery query, List<Run> completedRuns)
    {
        double totalSeconds = completedRuns.stream()
                .mapToDouble(run -> run.timing().seconds())
                .sum();
        return completedRuns.size() < getMinRunCount(query) || (completedRuns.size() < maxRunCount && totalSeconds < secondsPerQuery);
    }

    private static void checkResultsEqual(SequencedMap<BenchmarkQuery, List<Run>> runs)
    {
        String expectedLabel = runs.firstEntry().getKey().label();
        Set<String> expected = runs.firstEntry().getValue().getFirst().rows();
        checkState(!expected.isEmpty(), "Query '%s' returned no rows", expectedLabel);
        runs.forEach((query, completedRuns) -> {
            if (query.category().isLowerBound()) {
                return;
            }
            for (Run run : completedRuns) {
                List<String> differences = Sets.symmetricDifference(run.rows(), expected).stream()
                        .sorted()
                        .limit(MAX_REPORTED_ROW_COUNT)
                        .toList();
                checkState(differences.isEmpty(), "The results of '%s' and '%s' differ in the rows %s", query.label(), expectedLabel, differences);
            }
        });
    }

    /**
     * Times a statement that can run only once.
     */
    Timing measureOnce(BenchmarkQuery query)
            throws SQLException
    {
        return measureRun(query).timing();
    }

    /**
     * Times a query without a baseline, which is repeated only until it has taken {@code MAX_REPEATED_SECONDS} in total.
     */
    Timing measureAlone(BenchmarkQuery query)
            throws SQLException
    {
        List<Timing> timings = new ArrayList<>(List.of(measureOnce(query)));
        while (timings.size() < maxRunCount && timings.stream().mapToDouble(Timing::seconds).sum() < MAX_REPEATED_SECONDS) {
            timings.add(measureOnce(query));
        }
        return timings.size() == 1 ? timings.getFirst() : getWarmMedian(timings);
    }

    private Run measureRun(BenchmarkQuery query)
            throws SQLException
    {
        long startNanos = System.nanoTime();
        SqlClient.Result result = executors.get(query.category().engine).execute(query.sql());
        Timing timing = new Timing(
                query,
                (System.nanoTime() - startNanos) / 1e9,
                result.statistics().map(QueryStats::getCpuTimeMillis).orElse(0L) / 1e3,
                result.statistics().map(QueryStats::getPeakMemoryBytes).orElse(0L),
                result.statistics().map(QueryStats::getPhysicalInputBytes).orElse(0L));
        // plain SQL omits the rows in which retained is 0
        Set<String> rows = result.rows().stream()
                .filter(row -> !"0".equals(String.valueOf(row.getLast())))
                .map(List::toString)
                .collect(toSet());
        return new Run(timing, rows);
    }

    private int getMinRunCount(BenchmarkQuery query)
    {
        return Math.min(query.category().isPlugin() ? 4 : 2, maxRunCount);
    }

    static Timing getWarmMedian(List<Timing> timings)
    {
        List<Timing> warmTimings = timings.stream()
                .skip(1)
                .sorted(Comparator.comparingDouble(Timing::seconds))
                .toList();
        return warmTimings.get((warmTimings.size() - 1) / 2);
    }
}
