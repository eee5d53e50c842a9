package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;
import io.trinoretention.launcher.SqlClient;

import java.sql.SQLException;
import java.util.List;

/**
 * Trino's own cost in the activity form: a query with the same scan and grouping, which exchanges as many bytes of padding as the aggregate does.
 */
record ExchangeLowerBound(InputColumns input, Variant variant)
{
    // The stage with the highest number is the one that reads the table
    private static final String SCAN_OUTPUT =
            """
            SELECT sum(output_bytes), sum(output_rows) FROM system.runtime.tasks WHERE query_id = ?
            GROUP BY stage_id ORDER BY stage_id DESC LIMIT 1""";

    BenchmarkQuery createQuery(SqlClient trino, String pluginSql)
            throws SQLException
    {
        List<Object> pluginOutput = measureScanOutput(trino, pluginSql);
        List<Object> unpaddedOutput = measureScanOutput(trino, buildSql(0));
        long paddingBytes = ((long) pluginOutput.getFirst() - (long) unpaddedOutput.getFirst()) / (long) unpaddedOutput.getLast();
        return new BenchmarkQuery(Category.EXCHANGE, "group and exchange", buildSql(Math.max(0, paddingBytes)));
    }

    private String buildSql(long paddingBytes)
    {
        String groupingKeys = new PluginSql(input, variant).buildShardExpression() + variant.ifSegmented(", $column");
        return """
               SELECT sum(length(padding)), sum(events)
               FROM (SELECT any_value(lpad('', %s, 'x')) AS padding, count(%s) AS events FROM %s GROUP BY %s)
               """.formatted(paddingBytes, input.timeColumn(), input.table(), groupingKeys);
    }

    private static List<Object> measureScanOutput(SqlClient trino, String sql)
            throws SQLException
    {
        String queryId = trino.execute(sql).statistics().orElseThrow().getQueryId();
        return trino.execute(SCAN_OUTPUT, queryId).rows().getFirst();
    }
}
