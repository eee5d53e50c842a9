package io.trinoretention.benchmark;

import com.google.common.base.Stopwatch;
import io.trinoretention.benchmark.BenchmarkQuery.Engine;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.server.LocalServer;
import io.trinoretention.launcher.server.ServerOptions;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;

@Command(name = "bin/benchmark", showDefaultValues = true, description = "Times the plugin beside plain SQL on the same server, DuckDB and ClickHouse.")
public final class BenchmarkCommand
        implements Callable<Integer>
{
    private static final long MIN_EVENT_COUNT = 10_000;
    private static final int WARM_UP_SECONDS = 25;
    private static final int MAX_WARM_UP_ROUNDS = 15;

    private static final String TASK_DISTRIBUTION_QUERY =
            """
            SELECT regexp_extract(stage_id, '\\d+$') AS stage, dense_rank() OVER (ORDER BY node_id) AS node,
                split_cpu_time_ms, split_scheduled_time_ms, processed_input_bytes
            FROM system.runtime.tasks
            WHERE stage_id LIKE ? || '.%'
            ORDER BY 1 DESC, 2""";

    @Option(names = "--cells", paramLabel = "REGEX", description = "The cases to run. The pattern must match the whole name.")
    private Pattern caseNamePattern = Pattern.compile("(?!.*(scale-|ten-times|365|first-paint)).*");

    @Option(names = "--list", description = "List the cases.")
    private boolean list;

    @Option(names = "--quick", description = "Skip the slowest baselines, textbook SQL and arrays, in the cases that have a bit mask query.")
    private boolean quick;

    @Option(names = "--presto", description = "Time the PrestoDB plugin instead, beside plain SQL on the same Presto.")
    private boolean presto;

    @Option(names = "--events", paramLabel = "N", description = "Events in the base data, which has a tenth as many users.")
    private long eventCount = 20_000_000;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the generated data.")
    private long seed = 1;

    @Option(names = "--runs", paramLabel = "N", description = "The maximum number of runs of each query, including one warm-up run.")
    private int maxRunCount = 9;

    @Option(names = "--seconds", paramLabel = "N", description = "A query is not run again once it has taken this long in total.")
    private double secondsPerQuery = 10;

    @Option(names = "--workers", paramLabel = "N", description = "Nodes besides the coordinator. If positive, also prints each node's share of a query.")
    private int workerCount;

    @Option(names = "--jvm", paramLabel = "OPTION", description = "Options of each node's JVM, such as -XX:StartFlightRecording=filename=profile.jfr.")
    private List<String> jvmOptions = List.of("-Xms10g", "-Xmx10g", "-XX:+AlwaysPreTouch");

    @Option(names = "--data", paramLabel = "DIR", description = "Where generated data is kept between runs, and where table.md is written.")
    private Path dataDirectory = ProjectFiles.resolve(".local/benchmark");

    @Option(names = {"-h", "--help"}, usageHelp = true, description = "Show this help.")
    boolean help;

    static void main(String[] arguments)
    {
        System.exit(new CommandLine(new BenchmarkCommand()).execute(arguments));
    }

    @Override
    public Integer call()
            throws IOException, InterruptedException, SQLException
    {
        List<BenchmarkCase> cases = Stream.of(
                        FunctionCases.createCases(),
                        MetricCases.createCases(),
                        RevenueCases.createCases(),
                        DeclaredSourceCases.createCases(),
                        TargetCases.createCases(),
                        ScaleCases.createCases(),
                        ViewCases.createCases(),
                        DashboardCases.createCases(),
                        List.of(FunctionCases.createTenTimesCase()))
                .flatMap(List::stream)
                .toList();
        if (list) {
            cases.forEach(benchmarkCase -> System.out.println(benchmarkCase.name()));
            return 0;
        }
        List<BenchmarkCase> selectedCases = cases.stream()
                .filter(benchmarkCase -> caseNamePattern.matcher(benchmarkCase.name()).matches())
                .toList();
        if (selectedCases.isEmpty()) {
            throw new ParameterException(new CommandLine(this), "No case matches '%s'. See --list".formatted(caseNamePattern));
        }
        if (eventCount < MIN_EVENT_COUNT) {
            throw new ParameterException(new CommandLine(this), "--events must be at least %s, but is %s".formatted(MIN_EVENT_COUNT, eventCount));
        }

        ServerOptions options = ServerOptions.of(dataDirectory.resolve("%s-events-seed-%s".formatted(eventCount, seed)))
                .withWorkerCount(workerCount)
                .withJvmOptions(jvmOptions);
        if (presto) {
            System.out.println(PrestoCases.measureAll(options.dataDirectory(), jvmOptions, eventCount, seed, maxRunCount, secondsPerQuery));
            return 0;
        }
        try (LocalServer server = LocalServer.start(options);
                SqlClient trino = server.connect();
                SqlClient duckDb = new SqlClient("jdbc:duckdb:");
                ClickHouseClient clickHouse = new ClickHouseClient()) {
            Map<Engine, SqlExecutor> executors = Map.of(Engine.TRINO, trino::execute, Engine.DUCKDB, duckDb::execute, Engine.CLICKHOUSE, clickHouse);
            QueryTimer timer = new QueryTimer(executors, maxRunCount, secondsPerQuery);
            BenchmarkContext context = new BenchmarkContext(trino, server.getPort(), clickHouse, timer, options.dataDirectory(), eventCount, seed, quick);
            warmUp(context, selectedCases.getFirst().warmUpInputs());
            return runCases(selectedCases, context) ? 0 : 1;
        }
    }

    // A fresh server is about twice as slow until the JIT compiler has compiled its hot code
    private static void warmUp(BenchmarkContext context, List<InputColumns> inputs)
            throws IOException, SQLException
    {
        for (InputColumns input : inputs) {
            context.ensureDataset(input.dataset());
            System.err.printf("Warming up on %s.%s%n", input.table(), input.idColumn());
            // code that runs once per split or request is compiled last, so a faster query is repeated more often
            Stopwatch stopwatch = Stopwatch.createStarted();
            for (int round = 0; round < MAX_WARM_UP_ROUNDS && stopwatch.elapsed().toSeconds() < WARM_UP_SECONDS; round++) {
                context.trino().execute(new PluginSql(input, Variant.DAILY).buildScanOnlyQuery());
                context.trino().execute(new PluginSql(input, Variant.DAILY).buildActivityFormQuery());
            }
            context.trino().execute(new BitMaskSql(input, Variant.DAILY).buildTrinoQuery());
        }
    }

    private boolean runCases(List<BenchmarkCase> cases, BenchmarkContext context)
            throws IOException, InterruptedException
    {
        Report report = new Report();
        boolean allSucceeded = true;
        for (BenchmarkCase benchmarkCase : cases) {
            try {
                List<Timing> timings = benchmarkCase.body().measure(context);
                System.out.println(report.addCase(benchmarkCase.name(), benchmarkCase.targetRatios(), timings));
                if (workerCount > 0 && timings.getFirst().query().sql().startsWith("SELECT")) {
                    printTaskDistribution(context.trino(), timings.getFirst().query().sql());
                }
            }
            catch (SQLException | IllegalStateException e) {
                System.out.printf("%s FAILED: %s%n%n", benchmarkCase.name(), e.getMessage());
                allSucceeded = false;
            }
            Files.writeString(dataDirectory.resolve("table.md"), report.toMarkdownTable());
        }
        System.out.println(report.toMarkdownTable());
        return allSucceeded;
    }

    private static void printTaskDistribution(SqlClient trino, String sql)
            throws SQLException
    {
        String queryId = trino.execute(sql).statistics().orElseThrow().getQueryId();
        SqlClient.Result tasks = trino.execute(TASK_DISTRIBUTION_QUERY, queryId);
        System.out.println(tasks.columns());
        tasks.rows().forEach(System.out::println);
    }
}
