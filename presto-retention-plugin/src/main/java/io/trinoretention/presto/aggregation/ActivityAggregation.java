package io.trinoretention.presto.aggregation;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.AggregationFunction;
import com.facebook.presto.spi.function.AggregationState;
import com.facebook.presto.spi.function.BlockIndex;
import com.facebook.presto.spi.function.BlockPosition;
import com.facebook.presto.spi.function.CombineFunction;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.InputFunction;
import com.facebook.presto.spi.function.OutputFunction;
import com.facebook.presto.spi.function.SqlType;
import com.facebook.presto.spi.function.TypeParameter;
import io.trinoretention.core.format.Resolution;

@AggregationFunction("retention_activity")
@Description("Aggregates events into an activity value: the active days of each user")
public final class ActivityAggregation
{
    private ActivityAggregation() {}

    @InputFunction
    @TypeParameter("I")
    @TypeParameter("T")
    public static void input(
            @TypeParameter("I") Type idType,
            @TypeParameter("T") Type timeType,
            @AggregationState ValueAggregationState state,
            @BlockPosition @SqlType("I") Block ids,
            @BlockPosition @SqlType("T") Block times,
            @BlockIndex int position)
    {
        state.unwrap().addEvent(idType, timeType, ids, times, position, Resolution.DAY);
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
