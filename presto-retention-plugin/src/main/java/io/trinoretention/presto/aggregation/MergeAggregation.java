package io.trinoretention.presto.aggregation;

import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.spi.function.AggregationFunction;
import com.facebook.presto.spi.function.AggregationState;
import com.facebook.presto.spi.function.CombineFunction;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.InputFunction;
import com.facebook.presto.spi.function.OutputFunction;
import com.facebook.presto.spi.function.SqlType;
import io.airlift.slice.Slice;

@AggregationFunction("retention_merge")
@Description("The union of activity values, or the sum of amounts values")
public final class MergeAggregation
{
    private MergeAggregation() {}

    @InputFunction
    public static void input(@AggregationState ValueAggregationState state, @SqlType(StandardTypes.VARBINARY) Slice value)
    {
        state.unwrap().addValue(value);
    }

    @CombineFunction
    public static void combine(@AggregationState ValueAggregationState state, @AggregationState ValueAggregationState other)
    {
        state.unwrap().combine(other.unwrap());
    }

    @OutputFunction(StandardTypes.VARBINARY)
    public static void output(@AggregationState ValueAggregationState state, BlockBuilder out)
    {
        state.unwrap().output(out);
    }
}
