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
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoretention.core.format.Resolution;

@AggregationFunction("retention_activity")
@Description("Aggregates events into an activity value with 'day' or 'second' resolution")
public final class ActivityWithResolutionAggregation
{
    private ActivityWithResolutionAggregation() {}

    // The resolution is nullable so that NULL is rejected: otherwise Trino would skip every row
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
            @BlockIndex int timePosition,
            @SqlNullable @BlockPosition @SqlType(StandardTypes.VARCHAR) ValueBlock resolutions,
            @BlockIndex int resolutionPosition)
    {
        Resolution resolution = state.readResolution("The third argument of retention_activity", resolutions, resolutionPosition);
        state.addEvent(idType, timeType, ids, idPosition, times, timePosition, resolution);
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
