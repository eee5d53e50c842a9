package io.trinoretention.plugin.tablefunction;

import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.execution.MemoryAdvice;
import io.trinoretention.plugin.storeschema.StoreSchema;

import java.util.ArrayList;
import java.util.List;

/**
 * The second stage of a refresh. It reads one kind of the rows of {@link RefreshShardFunction}, and writes {@link StoreSchema#STORE_ROW}.
 */
public final class StoreRowsFunction
        extends AbstractSourceFunction
{
    public static final String NAME = "internal_store_rows";

    public StoreRowsFunction()
    {
        super(NAME, "Serves the views that write the store of a declared source. Not for direct use", List.of(CommonParameters.SEGMENT_BY));
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        StoreSchema.SHARD_OUTPUT.columns().forEach(column -> analyzer.requireChannel(column.name(), column.type()));
        List<Integer> segmentChannels = analyzer.requireSegmentChannels();
        List<RowType.Field> resultFields = new ArrayList<>(StoreSchema.STORE_ROW.toFields());
        resultFields.addAll(analyzer.getFields(segmentChannels));
        return analyzer.buildAnalysis(resultFields, types -> new Handle(analyzer.getInputTypes(), segmentChannels, types));
    }

    public record Handle(List<Type> inputTypes, List<Integer> segmentChannels, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public MemoryAdvice getMemoryAdvice()
        {
            return MemoryAdvice.REFRESH;
        }

        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            return new StoreRowsTask(this, context);
        }
    }
}
