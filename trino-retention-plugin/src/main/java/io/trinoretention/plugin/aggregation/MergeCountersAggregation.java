package io.trinoretention.plugin.aggregation;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorState;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.analysis.distributed.ChunkAnalysis;

import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * Merges the counters of a {@link ChunkAnalysis}. The state is their serialized form, so Trino accounts for it exactly and can spill it.
 */
@AggregationFunction(value = "retention_merge_counters", hidden = true)
@Description("Merges the counters of chunks of users, for the views of named events")
public final class MergeCountersAggregation
{
    public interface State
            extends AccumulatorState
    {
        Slice getCounters();

        void setCounters(Slice counters);
    }

    private MergeCountersAggregation() {}

    @InputFunction
    public static void input(@AggregationState State state, @SqlType(StandardTypes.VARBINARY) Slice counters)
    {
        Slice current = state.getCounters();
        // a copy, since the argument is a view of a whole block
        byte[] added = counters.getBytes();
        state.setCounters(Slices.wrappedBuffer(current == null ? added : translateErrors(() -> ChunkAnalysis.merge(current.getBytes(), added))));
    }

    @CombineFunction
    public static void combine(@AggregationState State state, @AggregationState State other)
    {
        if (other.getCounters() != null) {
            input(state, other.getCounters());
        }
    }

    @OutputFunction(StandardTypes.VARBINARY)
    public static void output(@AggregationState State state, BlockBuilder out)
    {
        writeNativeValue(VARBINARY, out, state.getCounters());
    }
}
