package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

import static java.util.Locale.ENGLISH;

/**
 * The cases that call the function directly. Each differs in one parameter from {@code uuid}:
 * UUID text ids, daily Hive partitions in time order, and the daily grid.
 */
final class FunctionCases
{
    static final InputColumns BASE = InputColumns.of(Dataset.BASE);
    static final InputColumns BIGINT_IDS = BASE.withId("number_id");

    private static final InputColumns TIMESTAMPS = BASE.withTime("event_timestamp", "CAST(event_timestamp AS date)");
    private static final InputColumns ICEBERG = BASE.withTable("iceberg.benchmark.base");

    private enum Baseline
    {
        MASKS,
        ARRAYS,
        TEXTBOOK,
        DUCKDB_MASKS,
        DUCKDB_TEXTBOOK,
    }

    private static final Set<Baseline> ALL_BASELINES = EnumSet.allOf(Baseline.class);
    private static final Set<Baseline> IN_TRINO = EnumSet.range(Baseline.MASKS, Baseline.TEXTBOOK);
    private static final Set<Baseline> ONE_PASS = EnumSet.of(Baseline.MASKS, Baseline.ARRAYS);
    private static final Set<Baseline> ONE_PASS_AND_DUCKDB = EnumSet.of(Baseline.MASKS, Baseline.ARRAYS, Baseline.DUCKDB_MASKS);
    private static final Set<Baseline> NO_MASKS = EnumSet.of(Baseline.ARRAYS, Baseline.TEXTBOOK);
    private static final Set<Baseline> ONLY_MASKS = EnumSet.of(Baseline.MASKS);

    private FunctionCases() {}

    static List<BenchmarkCase> createCases()
    {
        List<BenchmarkCase> cases = new ArrayList<>(List.of(
                createActivityCase("bigint", BIGINT_IDS, Variant.DAILY, ALL_BASELINES),
                createActivityCase("uuid", BASE, Variant.DAILY, ALL_BASELINES),
                createActivityCase("wide-bigint", InputColumns.of(Dataset.WIDE_NUMBERS).withId("number_id"), Variant.DAILY, ONLY_MASKS),
                createActivityCase("short-text", BASE.withId("short_id"), Variant.DAILY, ONLY_MASKS),
                createActivityCase("bigint-timestamp", TIMESTAMPS.withId("number_id"), Variant.DAILY, ONE_PASS),
                createActivityCase("timestamp", TIMESTAMPS, Variant.DAILY, ONE_PASS),
                createActivityCase("date", BASE.withTime("event_date", "event_date"), Variant.DAILY, ONLY_MASKS),
                createActivityCase("iso-text", BASE.withTime("event_text", "CAST(substr(event_text, 1, 10) AS date)"), Variant.DAILY, ONLY_MASKS),
                createActivityCase("iceberg", ICEBERG, Variant.DAILY, ONLY_MASKS),
                createActivityCase("iceberg-time-zone", ICEBERG.withTime("event_instant", "CAST(event_instant AS date)"), Variant.DAILY, ONLY_MASKS),
                createActivityCase("user-order", InputColumns.of(Dataset.USER_ORDER), Variant.DAILY, ONE_PASS_AND_DUCKDB),
                createActivityCase("large-files-bigint", InputColumns.of(Dataset.LARGE_FILES).withId("number_id"), Variant.DAILY, ONLY_MASKS),
                createActivityCase("large-files-uuid", InputColumns.of(Dataset.LARGE_FILES), Variant.DAILY, ONLY_MASKS),
                createActivityCase("large-files-segments", InputColumns.of(Dataset.LARGE_FILES), Variant.SEGMENTS_8, ONLY_MASKS),
                createActivityCase("shuffled-bigint", InputColumns.of(Dataset.SHUFFLED).withId("number_id"), Variant.DAILY, ONLY_MASKS),
                createActivityCase("one-time-users", InputColumns.of(Dataset.ONE_TIME_USERS), Variant.DAILY, ONLY_MASKS),
                createActivityCase("busy-users", InputColumns.of(Dataset.BUSY_USERS), Variant.DAILY, ONLY_MASKS),
                createActivityCase("three-years", InputColumns.of(Dataset.THREE_YEARS), Variant.DAILY, NO_MASKS)));
        for (Variant variant : EnumSet.complementOf(EnumSet.of(Variant.DAILY))) {
            String name = variant.name().toLowerCase(ENGLISH).replace('_', '-');
            cases.add(switch (variant) {
                case WEEKLY -> createActivityCase(name, BASE, variant, IN_TRINO);
                case ELAPSED_TIME -> createActivityCase(name, TIMESTAMPS, variant, NO_MASKS);
                default -> createActivityCase(name, BASE, variant, ONLY_MASKS);
            });
        }

        PluginSql daily = new PluginSql(BASE, Variant.DAILY);
        cases.add(createCase("by-shard", BASE, Variant.DAILY, ONLY_MASKS, daily.buildByShardQuery()));
        PluginSql dailyBigint = new PluginSql(BIGINT_IDS, Variant.DAILY);
        cases.add(createCase("events-form-bigint", BIGINT_IDS, Variant.DAILY, IN_TRINO, dailyBigint.buildEventsFormQuery()));
        cases.add(createCase("events-form-uuid", BASE, Variant.DAILY, IN_TRINO, daily.buildEventsFormQuery()));
        cases.add(createStoredCase("stored", "iceberg.benchmark.activity", "", "SELECT activity FROM %s"));
        cases.add(createStoredCase("stored-by-day", "iceberg.benchmark.daily_activity", ", dt", "SELECT activity FROM %s"));
        cases.add(createStoredCase("merge", "iceberg.benchmark.daily_activity", ", dt", "SELECT retention_merge(activity) AS activity FROM %s GROUP BY shard"));
        cases.add(createTinyCase());
        return cases;
    }

    /**
     * Returns a case that is too slow for the default run. Its result is compared with DuckDB only.
     */
    static BenchmarkCase createTenTimesCase()
    {
        return createActivityCase("ten-times", InputColumns.of(Dataset.TEN_TIMES), Variant.DAILY, EnumSet.of(Baseline.DUCKDB_MASKS));
    }

    private static BenchmarkCase createActivityCase(String name, InputColumns input, Variant variant, Set<Baseline> baselines)
    {
        return createCase(name, input, variant, baselines, new PluginSql(input, variant).buildActivityFormQuery());
    }

    private static BenchmarkCase createStoredCase(String name, String table, String additionalGroupingKeys, String source)
    {
        PluginSql daily = new PluginSql(BASE, Variant.DAILY);
        String sql = daily.buildRetentionQuery(source.formatted(table));
        BenchmarkCase comparison = createCase(name, BASE, Variant.DAILY, EnumSet.of(Baseline.MASKS, Baseline.DUCKDB_MASKS), sql);
        return new BenchmarkCase(name, context -> {
            context.ensureDataset(Dataset.BASE);
            context.createTableIfAbsent(table, "", daily.buildAggregation(additionalGroupingKeys));
            return comparison.body().measure(context);
        });
    }

    private static BenchmarkCase createTinyCase()
    {
        InputColumns input = InputColumns.of(Dataset.TINY);
        return new BenchmarkCase("thousand-rows", context -> {
            context.ensureDataset(Dataset.TINY);
            return context.timer().measureInterleaved(List.of(
                    new BenchmarkQuery(Category.PLUGIN, "retention()", new PluginSql(input, Variant.DAILY).buildActivityFormQuery()),
                    new BenchmarkQuery(Category.PLUGIN, "retention(), events form", new PluginSql(input, Variant.DAILY).buildEventsFormQuery()),
                    new BenchmarkQuery(Category.LOWER_BOUND, "plain GROUP BY", "SELECT uuid_id, min(event_date) FROM %s GROUP BY 1".formatted(input.table())),
                    createBaselineQuery(Baseline.ARRAYS, context, input, Variant.DAILY),
                    createBaselineQuery(Baseline.TEXTBOOK, context, input, Variant.DAILY)));
        });
    }

    private static BenchmarkCase createCase(String name, InputColumns input, Variant variant, Set<Baseline> baselines, String sql)
    {
        return new BenchmarkCase(name, context -> {
            context.ensureDataset(input.dataset());
            if (input.table().equals(ICEBERG.table())) {
                context.createTableIfAbsent(
                        input.table(),
                        ", partitioning = ARRAY['dt']",
                        "SELECT uuid_id, with_timezone(event_timestamp, 'UTC') AS event_instant, dt FROM " + BASE.table());
            }
            PluginSql pluginSql = new PluginSql(input, variant);
            List<BenchmarkQuery> queries = new ArrayList<>();
            queries.add(new BenchmarkQuery(Category.PLUGIN, "retention()", summarizeIfLarge(sql, variant)));
            queries.add(new BenchmarkQuery(Category.LOWER_BOUND, "scan only", pluginSql.buildScanOnlyQuery()));
            if (sql.equals(pluginSql.buildEventsFormQuery())) {
                queries.add(new BenchmarkQuery(Category.LOWER_BOUND, "function input only", pluginSql.buildInputOnlyQuery()));
            }
            else if (sql.equals(pluginSql.buildActivityFormQuery()) && (variant == Variant.DAILY || variant.getSegmentColumn().isPresent())) {
                queries.add(new ExchangeLowerBound(input, variant).createQuery(context.trino(), summarizeIfLarge(sql, variant)));
            }
            boolean masksOnly = context.quick() && baselines.contains(Baseline.MASKS);
            for (Baseline baseline : baselines) {
                if (!masksOnly || baseline == Baseline.MASKS || baseline == Baseline.DUCKDB_MASKS) {
                    queries.add(createBaselineQuery(baseline, context, input, variant));
                }
            }
            return context.timer().measureInterleaved(queries);
        });
    }

    private static BenchmarkQuery createBaselineQuery(Baseline baseline, BenchmarkContext context, InputColumns input, Variant variant)
    {
        InputColumns duckDbInput = context.forDuckDb(input);
        return switch (baseline) {
            case MASKS -> new BenchmarkQuery(
                    Category.OPTIMIZED,
                    "SQL, bit masks",
                    summarizeIfLarge(new BitMaskSql(input, variant).buildTrinoQuery(), variant));
            case ARRAYS -> new BenchmarkQuery(
                    Category.OPTIMIZED,
                    "SQL, arrays",
                    new JoinAndArraySql(input, variant).buildArrayQuery());
            case TEXTBOOK -> new BenchmarkQuery(
                    Category.TEXTBOOK,
                    "SQL, textbook",
                    new JoinAndArraySql(input, variant).buildTextbookQuery());
            case DUCKDB_MASKS -> new BenchmarkQuery(
                    Category.DUCKDB_OPTIMIZED,
                    "DuckDB, bit masks",
                    new BitMaskSql(duckDbInput, variant).buildDuckDbQuery());
            case DUCKDB_TEXTBOOK -> new BenchmarkQuery(
                    Category.DUCKDB_TEXTBOOK,
                    "DuckDB, textbook",
                    new JoinAndArraySql(duckDbInput, variant).buildTextbookQuery());
        };
    }

    // Sending millions of rows to the client would take longer than computing them
    static String summarizeIfLarge(String sql, Variant variant)
    {
        if (variant != Variant.SEGMENTS_1000) {
            return sql;
        }
        return """
               SELECT to_hex(checksum(ROW(cohort, segment, CAST(period_offset AS bigint), cohort_size, retained))), count(*)
               FROM (%s) WHERE retained > 0""".formatted(sql);
    }
}
