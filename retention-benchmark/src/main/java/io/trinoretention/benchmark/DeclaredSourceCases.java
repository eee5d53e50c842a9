package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.core.store.StoredViews;

import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkState;
import static io.trinoretention.benchmark.FunctionCases.BASE;

/**
 * The views of a declared source, without a store and with one, and the refresh.
 */
final class DeclaredSourceCases
{
    static final String STORE = "iceberg.benchmark.store";
    static final LocalDate ALL_DAYS = DeclaredSource.ALL_DAYS;

    // The limit makes Trino gather the values on one node, as it does for a table function
    private static final String GATHER_ACTIVITY = "SELECT sum(length(activity)) FROM (SELECT activity FROM retention.benchmark.activity LIMIT 1000000)";
    private static final String READ_RESULT = "TABLE iceberg.benchmark.result";
    static final String SELECT_RETENTION = "SELECT cohort, period_offset, cohort_size, retained FROM ";
    private static final String DAILY_RETENTION = SELECT_RETENTION + "retention.benchmark.retention_daily";
    private static final String FUNCTION_ON_ACTIVITY = SELECT_RETENTION + "TABLE(retention(TABLE(retention.benchmark.activity), 'day', 30))";
    private static final String GROWTH = MetricCases.GROWTH_COLUMNS + "retention.benchmark.growth_weekly";

    private DeclaredSourceCases() {}

    static List<BenchmarkCase> createCases()
    {
        String bitMaskSql = new BitMaskSql(BASE, Variant.DAILY).buildTrinoQuery();
        return List.of(
                createLiveCase("served", "", DAILY_RETENTION, bitMaskSql),
                createLiveCase("served-growth", "", GROWTH, MetricCases.GROWTH_BASELINE),
                createSegmentedCase("served-segments-8", Variant.SEGMENTS_8),
                createSegmentedCase("served-segments-1000", Variant.SEGMENTS_1000),
                createStoredCase("store-function", FUNCTION_ON_ACTIVITY, GATHER_ACTIVITY, bitMaskSql),
                createStoredCase("store-view", DAILY_RETENTION, READ_RESULT, bitMaskSql),
                createStoredCase("store-growth", GROWTH, READ_RESULT, MetricCases.GROWTH_BASELINE),
                new BenchmarkCase("refresh", context -> measureRefreshes(context, BASE, Dataset.BASE.getDayCount() - 3, 3)),
                new BenchmarkCase("365-refreshes", context -> measureRefreshes(context, InputColumns.of(Dataset.THREE_YEARS), 1, 365)),
                createEveryViewCase("every-view-thousand-rows", InputColumns.of(Dataset.TINY)),
                createEveryViewCase("every-view", BASE),
                createEveryViewCase("every-view-ten-times", InputColumns.of(Dataset.TEN_TIMES)));
    }

    static void setStore(BenchmarkContext context, String schema, String store, boolean exists)
            throws SQLException
    {
        context.trino().execute("CREATE SCHEMA IF NOT EXISTS " + store.substring(0, store.lastIndexOf('.')));
        context.trino().execute("DROP TABLE IF EXISTS " + store);
        if (exists) {
            context.trino().execute("CREATE TABLE %s AS SELECT * FROM retention.%s.first_load".formatted(store, schema));
        }
    }

    private static BenchmarkCase createSegmentedCase(String name, Variant variant)
    {
        String pluginSql = variant.ifSegmented(
                "SELECT cohort, $column AS segment, period_offset, cohort_size, retained FROM retention.benchmark.retention_daily");
        return createLiveCase(
                name,
                variant.ifSegmented(", segments = ARRAY['$column']"),
                FunctionCases.summarizeIfLarge(pluginSql, variant),
                FunctionCases.summarizeIfLarge(new BitMaskSql(BASE, variant).buildTrinoQuery(), variant));
    }

    private static BenchmarkCase createLiveCase(String name, String properties, String pluginSql, String baselineSql)
    {
        return new BenchmarkCase(name, context -> {
            declareSource(context, BASE, ALL_DAYS, properties);
            return context.timer().measureInterleaved(List.of(
                    new BenchmarkQuery(Category.PLUGIN, "served view", pluginSql),
                    new BenchmarkQuery(Category.OPTIMIZED, "SQL, bit masks", baselineSql)));
        });
    }

    private static BenchmarkCase createStoredCase(String name, String pluginSql, String lowerBoundSql, String baselineSql)
    {
        return new BenchmarkCase(name, context -> {
            declareSource(context, BASE, ALL_DAYS, "");
            setStore(context, "benchmark", STORE, true);
            context.trino().execute("CREATE OR REPLACE TABLE iceberg.benchmark.result AS " + pluginSql);
            return context.timer().measureInterleaved(List.of(
                    new BenchmarkQuery(Category.PLUGIN, "on the store", pluginSql),
                    new BenchmarkQuery(Category.LOWER_BOUND, "plain Iceberg read", lowerBoundSql),
                    new BenchmarkQuery(Category.OPTIMIZED, "SQL, bit masks", baselineSql)));
        });
    }

    private static List<Timing> measureRefreshes(BenchmarkContext context, InputColumns input, int initialDayCount, int refreshCount)
            throws IOException, SQLException
    {
        DeclaredSource source = new DeclaredSource("benchmark", input, "");
        List<Timing> timings = source.measureLoadAndRefreshes(context, initialDayCount, refreshCount);
        Set<List<Object>> stored = Set.copyOf(context.trino().execute(DAILY_RETENTION).rows());
        setStore(context, "benchmark", STORE, false);
        Set<List<Object>> live = Set.copyOf(context.trino().execute(DAILY_RETENTION).rows());
        checkState(stored.equals(live), "The result of retention_daily differs between the store and the source");
        Timing warmLoad = source.measureAction(context, "first load", "first_load");
        return List.of(timings.getLast(), timings.get(1 + refreshCount / 2), timings.get(1), timings.getFirst(), warmLoad);
    }

    private static BenchmarkCase createEveryViewCase(String name, InputColumns input)
    {
        return new BenchmarkCase(name, context -> {
            DeclaredSource source = new DeclaredSource("benchmark", input, "");
            source.declare(context, ALL_DAYS);
            List<Timing> timings = new ArrayList<>();
            for (String state : List.of("live", "stored")) {
                if (state.equals("stored")) {
                    timings.add(source.measureFirstLoad(context));
                    timings.add(source.measureAction(context, "refresh", "refresh"));
                }
                for (String view : Stream.concat(StoredViews.NAMES.stream(), Stream.of("members", "health")).toList()) {
                    String sql = "SELECT %s FROM retention.benchmark.%s".formatted(view.equals("members") ? "count(*), sum(active_days_28)" : "*", view);
                    BenchmarkQuery query = new BenchmarkQuery(Category.PLUGIN, state + " " + view, sql);
                    boolean isSlow = state.equals("live") && input.dataset() != Dataset.TINY;
                    timings.add(isSlow
                            ? context.timer().measureOnce(query)
                            : context.timer().measureInterleaved(List.of(query)).getFirst());
                }
            }
            return timings;
        });
    }

    static void declareSource(BenchmarkContext context, InputColumns input, LocalDate lastDay, String properties)
            throws IOException, SQLException
    {
        new DeclaredSource("benchmark", input, properties).declare(context, lastDay);
    }
}
