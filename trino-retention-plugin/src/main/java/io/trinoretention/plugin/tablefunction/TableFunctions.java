package io.trinoretention.plugin.tablefunction;

import io.trino.spi.function.table.ConnectorTableFunction;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.registry.AnalysisRegistry;

import java.util.HashSet;
import java.util.Set;

/**
 * Derives the connector's table functions from {@link AnalysisRegistry}.
 */
public final class TableFunctions
{
    private TableFunctions() {}

    public static Set<ConnectorTableFunction> createAnalysisFunctions()
    {
        Set<ConnectorTableFunction> functions = new HashSet<>();
        functions.add(new MergeShardsFunction());
        functions.add(new ForecastFunction());
        for (AnalysisType<?> type : AnalysisRegistry.getTypes()) {
            if (type.visibility() == AnalysisType.Visibility.PUBLIC) {
                functions.add(new AnalysisFunction(type));
            }
            if (type.isShardLocal()) {
                functions.add(new ShardLocalAnalysisFunction(type));
            }
            functions.add(type.isMergeable() ? new PartialAnalysisFunction(type) : new ViewAnalysisFunction(type));
        }
        return Set.copyOf(functions);
    }
}
