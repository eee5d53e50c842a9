package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.launcher.sample.EventGenerator;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.trinoretention.benchmark.NamedEventSql.COMMON;
import static io.trinoretention.benchmark.NamedEventSql.RARE;
import static io.trinoretention.benchmark.NamedEventSql.RAREST;
import static java.util.stream.Collectors.joining;

/**
 * The time and peak memory of the store's actions, and of the views and functions for names and revenue, on one shape of data. There are no baselines.
 */
final class ScaleCases
{
    private static final String PAIR = "start_event = '%s' AND return_event = '%s'".formatted(RARE, RAREST);
    private static final String ROLES = "start_events => ARRAY['%1$s'], return_events => ARRAY['%1$s']".formatted(COMMON);
    private static final String BEHAVIOR = "%s, behavior_event => '%s', behavior_days => 7".formatted(ROLES, RARE);

    private final String prefix;
    private final Dataset dataset;
    private final String segments;
    private final DeclaredSource source;

    private ScaleCases(String shape, Dataset dataset)
    {
        this.prefix = "scale-%s-".formatted(shape);
        this.dataset = dataset;
        this.segments = dataset == Dataset.MANY_SEGMENTS ? ", segments = ARRAY['segment_5000']" : "";
        InputColumns input = InputColumns.of(dataset);
        String events = "(SELECT *, if(event_name = '%s', 9.99) AS price FROM %s)".formatted(RARE, input.table());
        String properties = ", event_name = 'event_name', amount = 'price', source_ttl = 'none'" + segments;
        this.source = new DeclaredSource("scale_" + dataset.getTableName(), input.withTable(events), properties);
    }

    static List<BenchmarkCase> createCases()
    {
        return Stream.of(
                        new ScaleCases("thousand-rows", Dataset.TINY),
                        new ScaleCases("base", Dataset.NAMED_EVENTS),
                        new ScaleCases("names", Dataset.MANY_NAMES),
                        new ScaleCases("segments", Dataset.MANY_SEGMENTS),
                        new ScaleCases("ten-times", Dataset.TEN_TIMES))
                .flatMap(ScaleCases::createShapeCases)
                .toList();
    }

    // The store that "load" leaves serves the next three cases
    private Stream<BenchmarkCase> createShapeCases()
    {
        return Stream.of(
                createCase("live", this::measureLiveViews),
                createCase("load", context -> source.measureLoadAndRefreshes(context, dataset.getDayCount() - 1, 1)),
                createCase("views", this::measureStoredViews),
                createCase("functions", this::measureFunctions),
                createCase("actions", this::measureActions),
                createCase("subscriptions", this::measureSubscriptions));
    }

    private List<Timing> measureLiveViews(BenchmarkContext context)
            throws IOException, SQLException
    {
        source.declare(context, DeclaredSource.ALL_DAYS);
        List<BenchmarkQuery> queries = new ArrayList<>(createViewQueries("status", "gaps", "events", "predictors", "revenue_monthly"));
        queries.add(createPairQuery("event_retention_weekly", "a pair", PAIR));
        return measureQueries(context, queries);
    }

    private List<Timing> measureStoredViews(BenchmarkContext context)
            throws IOException, SQLException
    {
        source.ensureStore(context);
        List<BenchmarkQuery> queries = new ArrayList<>(createViewQueries(StoredViews.NAMES.toArray(String[]::new)));
        queries.addAll(createViewQueries("status", "refreshes", "gaps", "pending", "events", "predictors", "revenue_monthly"));
        for (String view : List.of("event_retention_daily", "event_retention_weekly", "event_retention_monthly")) {
            queries.add(createPairQuery(view, "a pair", PAIR));
        }
        queries.add(createPairQuery("event_retention_monthly", "all features", "start_event = return_event"));
        return measureQueries(context, queries);
    }

    private List<Timing> measureFunctions(BenchmarkContext context)
            throws IOException, SQLException
    {
        source.ensureStore(context);
        String segmentBy = segments.isEmpty() ? "" : ", segment_by => DESCRIPTOR(segment_5000)";
        String allNames = "source => TABLE(%s)%s".formatted(source.qualifyView("event_activity"), segmentBy);
        String twoNames = "source => TABLE(SELECT * FROM %s WHERE event_name IN ('%s', '%s'))%s"
                .formatted(source.qualifyView("event_activity"), COMMON, RARE, segmentBy);
        String activity = "source => TABLE(%s)%s".formatted(source.qualifyView("activity"), segmentBy);
        String streaks = "TABLE(retention(%s, granularity => 'month', max_offset => 24, mode => 'streak'))".formatted(activity);
        String onlyBuyers =
                """
                (SELECT retention_only(value, buyers) AS activity
                FROM %s CROSS JOIN UNNEST(retention_split(activity, 256)) AS parts (part, value)
                JOIN (
                    SELECT retention_shard(uuid_id) AS part, retention_activity(uuid_id, current_date) AS buyers
                    FROM %s WHERE event_name = '%s' GROUP BY 1) USING (part))
                """.formatted(source.qualifyView("activity"), InputColumns.of(dataset).table(), RARE);
        return measureQueries(context, List.of(
                createQuery("retention, behavior", "TABLE(retention(%s, granularity => 'month', max_offset => 12, %s))".formatted(twoNames, BEHAVIOR)),
                createQuery("members, behavior", "TABLE(members(%s, granularity => 'month', max_offset => 12, %s))".formatted(twoNames, BEHAVIOR)),
                createQuery("growth, names", "TABLE(growth(%s, granularity => 'month', %s))".formatted(twoNames, ROLES)),
                createQuery("growth, amount", "TABLE(growth(%s, granularity => 'month', amount => DESCRIPTOR(amount)))".formatted(activity)),
                createQuery("predictors", "TABLE(predictors(%s, observation_days => 3, outcome_start_day => 7, outcome_end_day => 13))".formatted(allNames)),
                createQuery("retention_only", onlyBuyers),
                createQuery("streaks", streaks),
                createQuery("forecast of streaks", "TABLE(forecast(source => TABLE(SELECT * FROM %s)%s, horizon => 60))".formatted(streaks, segmentBy))));
    }

    private List<Timing> measureActions(BenchmarkContext context)
            throws IOException, SQLException
    {
        source.ensureStore(context);
        List<Timing> timings = new ArrayList<>(List.of(source.measureAction(context, "refresh, nothing new", "refresh")));
        context.trino().execute("SET SESSION retention.reload = '%s'".formatted(EventGenerator.FIRST_DAY.plusDays(dataset.getDayCount() / 2)));
        timings.add(source.measureAction(context, "reload a day", "reload"));
        context.trino().execute("RESET SESSION retention.reload");
        timings.add(source.measureAction(context, "rebuild", "rebuild"));
        Object userId = context.trino().queryValue("SELECT uuid_id FROM %s LIMIT 1".formatted(InputColumns.of(dataset).table()));
        context.trino().execute("SET SESSION retention.erase = ARRAY['%s']".formatted(userId));
        timings.add(source.measureAction(context, "erase a user", "erase"));
        context.trino().execute("RESET SESSION retention.erase");
        return timings;
    }

    // Each event of one name starts a subscription, so that no other data is generated
    private List<Timing> measureSubscriptions(BenchmarkContext context)
            throws IOException, SQLException
    {
        context.ensureDataset(dataset);
        InputColumns input = InputColumns.of(dataset);
        context.trino().execute(
                """
                CREATE OR REPLACE VIEW hive.benchmark.scale_subscriptions AS
                SELECT *, date_add('day', 31 + crc32(to_utf8(uuid_id)) %% 700, %s) AS end_day, 49 AS price FROM %s WHERE event_name = '%s'
                """.formatted(input.dayExpression(), input.table(), RARE));
        context.trino().execute("DROP SCHEMA IF EXISTS retention.scale_subscriptions CASCADE");
        context.trino().execute(
                """
                CREATE SCHEMA retention.scale_subscriptions
                WITH (source = 'hive.benchmark.scale_subscriptions', user_id = 'uuid_id', event_time = '%s', end_time = 'end_day', amount = 'price'%s)
                """.formatted(input.timeColumn(), segments));
        return measureQueries(context, Stream.of("revenue_monthly", "retention_monthly", "growth_monthly", "forecast_monthly", "members")
                .map(view -> createQuery(view, "retention.scale_subscriptions." + view))
                .toList());
    }

    // A query that fails does not discard the timings of the others
    private List<Timing> measureQueries(BenchmarkContext context, List<BenchmarkQuery> queries)
    {
        List<Timing> timings = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (BenchmarkQuery query : queries) {
            try {
                timings.add(measureChecksum(context, query));
            }
            catch (SQLException e) {
                failures.add("%s: %s".formatted(query.label(), e.getMessage()));
            }
        }
        if (!failures.isEmpty()) {
            throw new IllegalStateException("%s%n%s".formatted(String.join("\n", failures), Report.formatTimings("", timings)));
        }
        return timings;
    }

    // A checksum of all columns, because sending millions of rows to the client would take longer than computing them
    private Timing measureChecksum(BenchmarkContext context, BenchmarkQuery query)
            throws SQLException
    {
        String columns = context.trino().execute(query.sql() + " LIMIT 0").columns().stream()
                .map("\"%s\""::formatted)
                .collect(joining(", "));
        String sql = "SELECT count(*), to_hex(checksum(ROW(%s))) FROM (%s)".formatted(columns, query.sql());
        BenchmarkQuery checksum = new BenchmarkQuery(query.category(), query.label(), sql);
        return context.timer().measureAlone(checksum);
    }

    private List<BenchmarkQuery> createViewQueries(String... views)
    {
        return Stream.of(views)
                .map(view -> createQuery(view, source.qualifyView(view)))
                .toList();
    }

    private BenchmarkQuery createPairQuery(String view, String label, String filter)
    {
        return createQuery("%s, %s".formatted(view, label), "%s WHERE %s".formatted(source.qualifyView(view), filter));
    }

    private static BenchmarkQuery createQuery(String label, String relation)
    {
        return new BenchmarkQuery(Category.PLUGIN, label, "SELECT * FROM " + relation);
    }

    private BenchmarkCase createCase(String name, BenchmarkCase.Body body)
    {
        return new BenchmarkCase(prefix + name, List.of(), Map.of(), body);
    }
}
