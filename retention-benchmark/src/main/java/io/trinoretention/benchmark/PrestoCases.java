package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.benchmark.BenchmarkQuery.Engine;
import io.trinoretention.launcher.SqlClient;
import io.trinoretention.launcher.sample.EventTable;
import io.trinoretention.launcher.server.LocalPresto;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * The daily grid on PrestoDB, beside the best plain SQL on the same server.
 */
final class PrestoCases
{
    private static final int WARM_UP_RUN_COUNT = 3;

    private PrestoCases() {}

    static String measureAll(Path dataDirectory, List<String> jvmOptions, long eventCount, long seed, int maxRunCount, double secondsPerQuery)
            throws IOException, InterruptedException, SQLException
    {
        EventTable table = Dataset.BASE.createEventTable(eventCount, seed);
        table.writeFilesIfAbsent(dataDirectory);
        Report report = new Report();
        try (LocalPresto server = new LocalPresto(LocalPresto.Release.WITH_CONNECTORS, jvmOptions); SqlClient presto = server.connect("UTC")) {
            QueryTimer timer = new QueryTimer(Map.of(Engine.TRINO, presto::execute), maxRunCount, secondsPerQuery);
            presto.execute("CREATE SCHEMA hive.benchmark");
            presto.execute(
                    """
                    CREATE TABLE hive.benchmark.base (uuid_id varchar, number_id bigint, dt varchar)
                    WITH (format = 'PARQUET', partitioned_by = ARRAY['dt'], external_location = '%s')
                    """.formatted(table.getDirectory(dataDirectory).toUri()));
            presto.execute("CALL hive.system.sync_partition_metadata('benchmark', 'base', 'ADD')");
            for (InputColumns input : List.of(FunctionCases.BIGINT_IDS, FunctionCases.BASE)) {
                String pluginSql =
                        """
                        SELECT cohort, period_offset, cohort_size, retained
                        FROM (SELECT retention_grid(activity, 'day', 30) AS grid FROM (%s)) CROSS JOIN UNNEST(grid) AS cell
                        """.formatted(new PluginSql(input, Variant.DAILY).buildAggregation(""));
                for (int run = 0; run < WARM_UP_RUN_COUNT; run++) {
                    presto.execute(pluginSql);
                }
                String bitMaskSql = new BitMaskSql(input, Variant.DAILY).buildTrinoQuery();
                List<Timing> timings = timer.measureInterleaved(List.of(
                        new BenchmarkQuery(Category.PLUGIN, "retention_grid()", pluginSql),
                        new BenchmarkQuery(Category.LOWER_BOUND, "scan only", new PluginSql(input, Variant.DAILY).buildScanOnlyQuery()),
                        new BenchmarkQuery(Category.OPTIMIZED, "SQL, bit masks", bitMaskSql)));
                System.out.println(report.addCase("presto-" + input.idColumn(), Map.of(), timings));
            }
        }
        return report.toMarkdownTable();
    }
}
