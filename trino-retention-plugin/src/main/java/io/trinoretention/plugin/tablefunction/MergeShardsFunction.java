package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.distributed.FinalAnalysisExecution;
import io.trinoretention.core.execution.WorkBudget;

import java.util.List;
import java.util.stream.IntStream;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Objects.requireNonNull;

/**
 * Merges the rows of {@link PartialAnalysisFunction}.
 */
public final class MergeShardsFunction
        extends AbstractSourceFunction
{
    MergeShardsFunction()
    {
        super("merge_shards", "Merges the rows of retention_by_shard or growth_by_shard into those of the plain call", List.of());
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        List<RowType.Field> fields = analyzer.getSourceFields();
        List<String> names = fields.stream()
                .map(field -> field.getName().orElse(""))
                .toList();
        int resultIndex = names.indexOf(PartialAnalysisFunction.RESULT);
        boolean isValidSource = resultIndex > 0 &&
                names.getFirst().equals(PartialAnalysisFunction.PARTIAL) &&
                fields.get(resultIndex).getType() instanceof RowType &&
                fields.subList(1, resultIndex).stream().allMatch(field -> field.getType().isOrderable());
        if (analyzer.isPartitioned() || !isValidSource) {
            throw invalidArgument("merge_shards takes all rows and columns of retention_by_shard or growth_by_shard, without PARTITION BY. " +
                    "Write merge_shards(TABLE(SELECT * FROM TABLE(retention_by_shard(...))))");
        }

        int partialChannel = analyzer.requireChannel(PartialAnalysisFunction.PARTIAL, VARBINARY);
        List<Integer> segmentChannels = IntStream.range(1, resultIndex)
                .mapToObj(analyzer::requireChannel)
                .toList();
        RowType resultType = (RowType) fields.get(resultIndex).getType();
        return analyzer.buildAnalysis(resultType.getFields(), types -> new Handle(analyzer.getInputTypes(), partialChannel, segmentChannels, types));
    }

    public record Handle(List<Type> inputTypes, int partialChannel, List<Integer> segmentChannels, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            return new MergeTask(this, context);
        }
    }

    private static final class MergeTask
            implements PartitionTask
    {
        private final MergeShardsFunction.Handle handle;
        private final SegmentReader segmentReader;
        private final FinalAnalysisExecution execution;

        MergeTask(MergeShardsFunction.Handle handle, Context context)
        {
            this.handle = requireNonNull(handle, "handle is null");
            this.segmentReader = new SegmentReader(handle.segmentChannels(), handle.inputTypes(), context);
            this.execution = new FinalAnalysisExecution(segmentReader.getDictionary(), context.now(), context.limits());
        }

        @Override
        public SegmentReader getSegmentReader()
        {
            return segmentReader;
        }

        @Override
        public void addInput(Page page)
        {
            Block partialResults = page.getBlock(handle.partialChannel());
            for (int position = 0; position < page.getPositionCount(); position++) {
                int row = position;
                execution.addPartialResult(SourcePageReader.getNullableBytes(partialResults, row), () -> segmentReader.readSegment(page, row));
            }
        }

        @Override
        public boolean advance(WorkBudget budget, PageRowWriter rows)
        {
            execution.getSpec().ifPresent(this::checkResultTypes);
            return execution.advance(budget, rows);
        }

        @Override
        public long getRetainedSizeInBytes()
        {
            return execution.getRetainedSizeInBytes();
        }

        private void checkResultTypes(AnalysisSpec spec)
        {
            List<RowType.Field> segmentFields = handle.segmentChannels().stream()
                    .map(channel -> RowType.field(handle.inputTypes().get(channel)))
                    .toList();
            List<Type> expectedTypes = InvocationAnalyzer.getTypes(InvocationAnalyzer.getResultFields(spec, segmentFields));
            if (!expectedTypes.equals(handle.resultTypes())) {
                throw PartialResult.incompatibleException("expected the result types %s, found %s".formatted(expectedTypes, handle.resultTypes()));
            }
        }
    }
}
