package io.trinoretention.plugin.tablefunction;

import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.distributed.PartialAnalysisExecution;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * Computes the partial results of each partition, for {@link MergeShardsFunction}. A row has a partial result and its segment.
 * The last column is always NULL: its row type declares the result columns of the merge, so that no argument is passed twice.
 */
public final class PartialAnalysisFunction
        extends AbstractSourceFunction
{
    static final String PARTIAL = "partial";
    static final String RESULT = "result";

    private final AnalysisType<?> type;

    PartialAnalysisFunction(AnalysisType<?> type)
    {
        super(getFunctionName(type), getDescription(type), type.parameters());
        this.type = type;
    }

    public static String getFunctionName(AnalysisType<?> type)
    {
        return (type.visibility() == AnalysisType.Visibility.PUBLIC ? "" : "internal_") + type.name() + "_by_shard";
    }

    private static String getDescription(AnalysisType<?> type)
    {
        if (type.visibility() == AnalysisType.Visibility.PUBLIC) {
            return "Counts %s() for each shard on its worker. Pass the rows to merge_shards".formatted(type.name());
        }
        return "Serves a view of a declared source. Not for direct use";
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        if (!analyzer.isPartitioned()) {
            throw invalidArgument("%s needs PARTITION BY. Select retention_shard(user_id) AS shard, and write PARTITION BY shard after the source"
                    .formatted(getName()));
        }
        AnalysisSpec spec = type.createSpec(analyzer.readArguments());
        AnalyzedInvocation invocation = analyzer.resolveInvocation(spec, OptionalInt.empty());

        List<RowType.Field> resultFields = new ArrayList<>();
        resultFields.add(RowType.field(PARTIAL, VARBINARY));
        for (RowType.Field segmentField : analyzer.getFields(invocation.layout().segments())) {
            resultFields.add(RowType.field("segment_" + resultFields.size(), segmentField.getType()));
        }
        resultFields.add(RowType.field(RESULT, RowType.from(analyzer.getResultFields(invocation))));
        return analyzer.buildAnalysis(resultFields, resultTypes -> new Handle(invocation, resultTypes));
    }

    public record Handle(AnalyzedInvocation invocation, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            List<AnalysisSpec.Mergeable> specs = List.of((AnalysisSpec.Mergeable) invocation.spec());
            return new ScanTask(invocation, context, (inputs, segments, _) ->
                    new PartialResultOutput(new PartialAnalysisExecution(specs, inputs, segments, context.now(), context.limits())));
        }
    }

    private record PartialResultOutput(PartialAnalysisExecution execution)
            implements ResumableWork<PageRowWriter>
    {
        @Override
        public boolean advance(WorkBudget budget, PageRowWriter rows)
        {
            return execution.advance(budget, new PartialResultRowWriter(rows));
        }

        @Override
        public long getRetainedSizeInBytes()
        {
            return execution.getRetainedSizeInBytes();
        }
    }

    private record PartialResultRowWriter(PageRowWriter rows)
            implements PartialAnalysisExecution.PartialResultWriter
    {
        @Override
        public void write(int specIndex, PartialResult partialResult)
        {
            rows.writeBytes(partialResult.serialize())
                    .writeSegment(partialResult.segment())
                    .writeNull()
                    .endRow();
        }

        @Override
        public boolean isFull()
        {
            return rows.isFull();
        }
    }
}
