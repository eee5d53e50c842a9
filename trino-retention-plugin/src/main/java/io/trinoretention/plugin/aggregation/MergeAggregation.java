package io.trinoretention.plugin.aggregation;

import io.airlift.slice.Slice;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.plugin.scalar.ValueFunctions;

@AggregationFunction("retention_merge")
@Description("The union of activity values, or the sum of amounts values")
public final class MergeAggregation
{
    private MergeAggregation() {}

    @InputFunction
    public static void input(@AggregationState ValueAggregationState state, @SqlType(StandardTypes.VARBINARY) Slice value)
    {
        state.addValue(ValueFunctions.parseValue(value));
    }

    @CombineFunction
    public static void combine(@AggregationState ValueAggregationState state, @AggregationState ValueAggregationState other)
    {
        state.combine(other);
    }

    @OutputFunction(StandardTypes.VARBINARY)
    public static void output(@AggregationState ValueAggregationState state, BlockBuilder out)
    {
        state.output(out);
    }
}
