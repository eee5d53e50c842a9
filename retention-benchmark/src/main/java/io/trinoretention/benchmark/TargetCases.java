package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

import static io.trinoretention.benchmark.BenchmarkQuery.Category.ACTIVITY_FORM;
import static io.trinoretention.benchmark.BenchmarkQuery.Category.CLICKHOUSE_MERGE_TREE;
import static io.trinoretention.benchmark.BenchmarkQuery.Category.LOWER_BOUND;
import static io.trinoretention.benchmark.BenchmarkQuery.Category.OPTIMIZED;
import static io.trinoretention.benchmark.BenchmarkQuery.Category.PLUGIN;
import static io.trinoretention.benchmark.DeclaredSourceCases.SELECT_RETENTION;
import static io.trinoretention.benchmark.NamedEventSql.COMMON;
import static io.trinoretention.benchmark.NamedEventSql.INPUT;
import static io.trinoretention.benchmark.NamedEventSql.RARE;
import static io.trinoretention.benchmark.NamedEventSql.RAREST;

/**
 * The cases that have a speed target. All read the events with 24 names, and they share two stores and their baselines.
 */
final class TargetCases
{
    private static final int REFRESH_COUNT = 3;
    private static final BenchmarkQuery DAILY_GRID = createBitMaskBaseline(new BitMaskSql(INPUT, Variant.DAILY).buildTrinoQuery());

    private final DeclaredSource plainSource = new DeclaredSource("target_plain", INPUT, "");
    // With times of day, which the store keeps and which do not compress
    private final DeclaredSource namedSource =
            new DeclaredSource("target_named", INPUT.withTime("event_timestamp", INPUT.dayExpression()), ", event_name = 'event_name'");

    private TargetCases() {}

    static List<BenchmarkCase> createCases()
    {
        return new TargetCases().createAllCases();
    }

    // A refresh comes before the first load of its store, which it warms up
    private List<BenchmarkCase> createAllCases()
    {
        return List.of(
                createCase("live-view", Map.of(ACTIVITY_FORM, 1.0, OPTIMIZED, 3.5), this::measureLiveView),
                createRefreshCase("refresh", plainSource, 4),
                createFirstLoadCase("first-load", plainSource, 1.5),
                createCase("stored-view", Map.of(OPTIMIZED, 100.0, LOWER_BOUND, 0.5), this::measureStoredView),
                createFunctionCase("function", plainSource),
                createRefreshCase("named-refresh", namedSource, 2),
                createFirstLoadCase("named-first-load", namedSource, 1),
                createFunctionCase("named-function", namedSource),
                createPairCase("pair-rare", RARE, RAREST, 1),
                createPairCase("pair-common", COMMON, COMMON, 2),
                createFeaturesCase(),
                createBehaviorCase("behavior", Optional.of(COMMON)),
                createBehaviorCase("behavior-any", Optional.empty()),
                createPredictorsCase());
    }

    private List<Timing> measureLiveView(BenchmarkContext context)
            throws IOException, SQLException
    {
        plainSource.declare(context, DeclaredSource.ALL_DAYS);
        return context.timer().measureInterleaved(List.of(
                createDailyViewQuery(plainSource),
                new BenchmarkQuery(ACTIVITY_FORM, "activity form", new PluginSql(INPUT, Variant.DAILY).buildActivityFormQuery()),
                DAILY_GRID));
    }

    private List<Timing> measureStoredView(BenchmarkContext context)
            throws IOException, SQLException
    {
        plainSource.ensureStore(context);
        BenchmarkQuery view = createDailyViewQuery(plainSource);
        context.trino().execute("CREATE OR REPLACE TABLE iceberg.target_plain.result AS " + view.sql());
        BenchmarkQuery plainRead = new BenchmarkQuery(LOWER_BOUND, "plain Iceberg read", "TABLE iceberg.target_plain.result");
        return context.timer().measureInterleaved(List.of(view, plainRead, DAILY_GRID));
    }

    private static BenchmarkCase createRefreshCase(String name, DeclaredSource source, double targetRatio)
    {
        return createCase(name, Map.of(OPTIMIZED, targetRatio), context -> {
            List<Timing> timings = source.measureLoadAndRefreshes(context, INPUT.dataset().getDayCount() - REFRESH_COUNT, REFRESH_COUNT);
            return List.of(QueryTimer.getWarmMedian(timings.subList(1, timings.size())), checkStoreAndMeasureBaseline(context, source));
        });
    }

    private static BenchmarkCase createFirstLoadCase(String name, DeclaredSource source, double targetRatio)
    {
        return createCase(name, Map.of(OPTIMIZED, targetRatio), context -> {
            Timing firstLoad = source.measureFirstLoad(context);
            Object bytesPerEvent = context.trino().queryValue("SELECT round(sum(file_size_in_bytes) * 1e0 / (SELECT count(*) FROM %s), 2) FROM %s"
                    .formatted(INPUT.table(), source.getStoreName().replace(".store", ".\"store$files\"")));
            System.out.printf("%s takes %s bytes for each event%n", source.getStoreName(), bytesPerEvent);
            return List.of(firstLoad, checkStoreAndMeasureBaseline(context, source));
        });
    }

    private static Timing checkStoreAndMeasureBaseline(BenchmarkContext context, DeclaredSource source)
            throws SQLException
    {
        return context.timer().measureInterleaved(List.of(createDailyViewQuery(source), DAILY_GRID)).getLast();
    }

    private static BenchmarkCase createFunctionCase(String name, DeclaredSource source)
    {
        return createStoreCase(
                name,
                Map.of(OPTIMIZED, 30.0, CLICKHOUSE_MERGE_TREE, 4.0),
                source,
                SELECT_RETENTION + "TABLE(retention(TABLE(%s), 'day', 30))".formatted(source.qualifyView("activity")),
                List.of(DAILY_GRID),
                ClickHouseSql::buildDailyGridQuery);
    }

    private BenchmarkCase createPairCase(String name, String startEvent, String returnEvent, double clickHouseRatio)
    {
        String filter = " WHERE start_event = '%s' AND return_event = '%s'".formatted(startEvent, returnEvent);
        return createStoreCase(
                name,
                Map.of(OPTIMIZED, 25.0, CLICKHOUSE_MERGE_TREE, clickHouseRatio),
                namedSource,
                SELECT_RETENTION + namedSource.qualifyView("event_retention_daily") + filter,
                List.of(createBitMaskBaseline(NamedEventSql.buildPairQuery(startEvent, returnEvent))),
                clickHouse -> clickHouse.buildPairQuery(startEvent, returnEvent));
    }

    private BenchmarkCase createFeaturesCase()
    {
        String cohorts = "SELECT start_event AS segment, * FROM %s WHERE start_event = return_event AND start_event <> '(any)'"
                .formatted(namedSource.qualifyView("event_retention_daily"));
        return createStoreCase(
                "features",
                Map.of(OPTIMIZED, 10.0),
                namedSource,
                NamedEventSql.SUM_COHORTS.formatted(cohorts),
                List.of(createBitMaskBaseline(NamedEventSql.buildFeaturesQuery())),
                ClickHouseSql::buildFeaturesQuery);
    }

    /**
     * @param roleEvent the start and return event, or empty for any event
     */
    private BenchmarkCase createBehaviorCase(String name, Optional<String> roleEvent)
    {
        String pluginSql =
                """
                SELECT cohort, did_behavior, period_offset, cohort_size, retained FROM TABLE(retention(
                    source => TABLE(SELECT * FROM %s %s), granularity => 'day', max_offset => 30,
                    start_events => ARRAY['%s'], return_events => ARRAY['%3$s'], behavior_event => '%4$s', behavior_days => 7, behavior_count => 2))
                """.formatted(namedSource.qualifyView("event_activity"), NamedEventSql.buildBehaviorFilter(roleEvent), roleEvent.orElse("(any)"), RARE);
        return createStoreCase(
                name,
                Map.of(OPTIMIZED, 10.0),
                namedSource,
                pluginSql,
                List.of(createBitMaskBaseline(NamedEventSql.buildBehaviorQuery(roleEvent))),
                clickHouse -> clickHouse.buildBehaviorQuery(roleEvent));
    }

    private BenchmarkCase createPredictorsCase()
    {
        return createStoreCase(
                "predictors",
                Map.of(OPTIMIZED, 10.0),
                namedSource,
                "SELECT event_name, min_count, users_with, retained_with FROM " + namedSource.qualifyView("predictors"),
                NamedEventSql.createPredictorsBaselines(),
                ClickHouseSql::buildPredictorsQuery);
    }

    private static BenchmarkCase createStoreCase(
            String name,
            Map<Category, Double> targetRatios,
            DeclaredSource source,
            String pluginSql,
            List<BenchmarkQuery> trinoBaselines,
            Function<ClickHouseSql, String> buildClickHouseQuery)
    {
        return createCase(name, targetRatios, context -> {
            source.ensureStore(context);
            List<BenchmarkQuery> queries = new ArrayList<>(List.of(new BenchmarkQuery(PLUGIN, "on the store", pluginSql)));
            queries.addAll(trinoBaselines);
            for (ClickHouseSql table : ClickHouseSql.ensureTables(context)) {
                queries.add(new BenchmarkQuery(table.category(), table.label(), buildClickHouseQuery.apply(table)));
            }
            return context.timer().measureInterleaved(queries);
        });
    }

    private static BenchmarkQuery createDailyViewQuery(DeclaredSource source)
    {
        return new BenchmarkQuery(PLUGIN, "retention_daily", SELECT_RETENTION + source.qualifyView("retention_daily"));
    }

    private static BenchmarkQuery createBitMaskBaseline(String sql)
    {
        return new BenchmarkQuery(OPTIMIZED, "SQL, bit masks", sql);
    }

    private static BenchmarkCase createCase(String name, Map<Category, Double> targetRatios, BenchmarkCase.Body body)
    {
        return new BenchmarkCase("target-" + name, List.of(INPUT), targetRatios, body);
    }
}
