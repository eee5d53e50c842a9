package io.trinoretention.plugin.aggregation;

import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoretention.core.format.Resolution;

/**
 * The arguments are generic so that no implicit coercion applies, which could convert an event's time to the session zone.
 */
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
            @BlockPosition @SqlType("I") ValueBlock ids,
            @BlockIndex int idPosition,
            @BlockPosition @SqlType("T") ValueBlock times,
            @BlockIndex int timePosition)
    {
        state.addEvent(idType, timeType, ids, idPosition, times, timePosition, Resolution.DAY);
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
