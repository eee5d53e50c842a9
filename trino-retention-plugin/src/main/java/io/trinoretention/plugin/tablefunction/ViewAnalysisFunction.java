package io.trinoretention.plugin.tablefunction;

import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static io.trino.spi.type.DateType.DATE;

/**
 * Runs an analysis with per-user rows on each shard of a declared source, for a view such as {@code members}.
 * The last day of all shards is passed as a column, since a scalar argument must be a constant.
 */
public final class ViewAnalysisFunction
        extends AbstractSourceFunction
{
    private final AnalysisType<?> type;

    ViewAnalysisFunction(AnalysisType<?> type)
    {
        super("internal_" + type.name(), "Serves a view of a declared source. Not for direct use", type.parameters());
        this.type = type;
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        AnalysisSpec spec = type.createSpec(analyzer.readArguments());
        int lastDayChannel = analyzer.requireChannel("newest_day", DATE);
        AnalyzedInvocation invocation = analyzer.resolveInvocation(spec, OptionalInt.of(lastDayChannel));
        return analyzer.buildAnalysis(analyzer.getResultFields(invocation), resultTypes -> new Handle(invocation, resultTypes));
    }

    public record Handle(AnalyzedInvocation invocation, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            return new ScanTask(invocation, context, (inputs, segments, lastEpochDay) -> {
                if (lastEpochDay.isEmpty()) {
                    // every event is in the future, which this execution reports as an error
                    return AnalysisExecution.create(invocation.spec(), inputs, segments, context.now(), context.limits());
                }
                LocalDate lastDay = LocalDate.ofEpochDay(lastEpochDay.orElseThrow());
                return AnalysisExecution.createForShard(invocation.spec(), Optional.of(lastDay), inputs, segments, context.now(), context.limits());
            });
        }
    }
}
