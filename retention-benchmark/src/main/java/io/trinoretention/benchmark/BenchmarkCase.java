package io.trinoretention.benchmark;

import io.trinoretention.benchmark.BenchmarkQuery.Category;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * One row of the report. The first timing is the plugin's.
 *
 * @param warmUpInputs what the server reads to warm up, before the first selected case
 * @param targetRatios for a category of baseline, the target of its time divided by the plugin's
 */
record BenchmarkCase(String name, List<InputColumns> warmUpInputs, Map<Category, Double> targetRatios, Body body)
{
    interface Body
    {
        List<Timing> measure(BenchmarkContext context)
                throws IOException, InterruptedException, SQLException;
    }

    BenchmarkCase(String name, Body body)
    {
        this(name, List.of(FunctionCases.BIGINT_IDS, FunctionCases.BASE), Map.of(), body);
    }
}
