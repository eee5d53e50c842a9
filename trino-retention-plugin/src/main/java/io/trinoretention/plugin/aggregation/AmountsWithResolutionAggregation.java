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

@AggregationFunction("retention_amounts")
@Description("Aggregates events into an amounts value: each user's sum for each 'day' or each 'second'")
public final class AmountsWithResolutionAggregation
{
    private AmountsWithResolutionAggregation() {}

    // The resolution is nullable so that NULL is rejected: otherwise Trino would skip every row
    @InputFunction
    @TypeParameter("I")
    @TypeParameter("T")
    @TypeParameter("A")
    public static void input(
            @TypeParameter("I") Type idType,
            @TypeParameter("T") Type timeType,
            @TypeParameter("A") Type amountType,
            @AggregationState ValueAggregationState state,
            @BlockPosition @SqlType("I") ValueBlock ids,
            @BlockIndex int idPosition,
            @BlockPosition @SqlType("T") ValueBlock times,
            @BlockIndex int timePosition,
            @BlockPosition @SqlType("A") ValueBlock amounts,
            @BlockIndex int amountPosition,
            @SqlNullable @BlockPosition @SqlType(StandardTypes.VARCHAR) ValueBlock resolutions,
            @BlockIndex int resolutionPosition)
    {
        Resolution resolution = state.readResolution("The fourth argument of retention_amounts", resolutions, resolutionPosition);
        state.addAmount(idType, timeType, amountType, ids, idPosition, times, timePosition, amounts, amountPosition, resolution);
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
