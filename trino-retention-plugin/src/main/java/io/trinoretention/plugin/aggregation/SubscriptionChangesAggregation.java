package io.trinoretention.plugin.aggregation;

import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoretention.plugin.reader.SubscriptionReader;
import io.trinoretention.plugin.reader.SubscriptionReader.Cell;

import static io.trino.spi.type.BooleanType.BOOLEAN;

/**
 * Aggregates subscriptions into a value of {@link io.trinoretention.core.subscription.SubscriptionChanges}. The views of subscription sources use it.
 */
@AggregationFunction(value = "retention_subscription_changes", hidden = true)
public final class SubscriptionChangesAggregation
{
    private SubscriptionChangesAggregation() {}

    @InputFunction
    @TypeParameter("I")
    @TypeParameter("S")
    @TypeParameter("E")
    @TypeParameter("A")
    public static void input(
            @TypeParameter("I") Type idType,
            @TypeParameter("S") Type startType,
            @TypeParameter("E") Type endType,
            @TypeParameter("A") Type priceType,
            @AggregationState ValueAggregationState state,
            @BlockPosition @SqlType("I") ValueBlock ids,
            @BlockIndex int idPosition,
            @BlockPosition @SqlType("S") ValueBlock starts,
            @BlockIndex int startPosition,
            @SqlNullable @BlockPosition @SqlType("E") ValueBlock ends,
            @BlockIndex int endPosition,
            @SqlNullable @BlockPosition @SqlType("A") ValueBlock prices,
            @BlockIndex int pricePosition,
            @BlockPosition @SqlType(StandardTypes.BOOLEAN) ValueBlock includesEndDay,
            @BlockIndex int includesEndDayPosition)
    {
        SubscriptionReader.Row row = new SubscriptionReader.Row(
                new Cell(ids, idPosition),
                new Cell(starts, startPosition),
                new Cell(ends, endPosition),
                new Cell(prices, pricePosition),
                BOOLEAN.getBoolean(includesEndDay, includesEndDayPosition));
        state.addSubscription(new SubscriptionReader.Types(idType, startType, endType, priceType), row);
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
