package io.trinoretention.plugin.tablefunction;

import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.execution.MemoryAdvice;

import java.util.List;
import java.util.OptionalInt;

import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * Runs an analysis over all users on one thread: {@code retention}, {@code growth} or {@code members}.
 */
public final class AnalysisFunction
        extends AbstractSourceFunction
{
    private final AnalysisType<?> type;

    AnalysisFunction(AnalysisType<?> type)
    {
        super(type.name(), type.description(), type.parameters());
        this.type = type;
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        if (analyzer.isPartitioned()) {
            throw invalidArgument(("%1$s does not take PARTITION BY, since nothing could tell that it splits a user. For a breakdown, use segment_by. " +
                    "For more users than one node holds, select retention_shard(user_id) AS shard, and call %1$s_by_shard with PARTITION BY shard%2$s")
                    .formatted(type.name(), type.isMergeable() ? " inside merge_shards" : ""));
        }
        AnalysisSpec spec = type.createSpec(analyzer.readArguments());
        AnalyzedInvocation invocation = analyzer.resolveInvocation(spec, OptionalInt.empty());
        return analyzer.buildAnalysis(analyzer.getResultFields(invocation), resultTypes -> new Handle(invocation, resultTypes));
    }

    public record Handle(AnalyzedInvocation invocation, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            return new ScanTask(invocation, context, (inputs, segments, _) ->
                    AnalysisExecution.create(invocation.spec(), inputs, segments, context.now(), context.limits()));
        }

        @Override
        public MemoryAdvice getMemoryAdvice()
        {
            return MemoryAdvice.UNSHARDED_CALL;
        }
    }
}
