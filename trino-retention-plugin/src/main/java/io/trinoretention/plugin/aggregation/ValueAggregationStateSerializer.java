package io.trinoretention.plugin.aggregation;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.Type;

import static io.trino.spi.type.VarbinaryType.VARBINARY;

public final class ValueAggregationStateSerializer
        implements AccumulatorStateSerializer<ValueAggregationState>
{
    @Override
    public Type getSerializedType()
    {
        return VARBINARY;
    }

    @Override
    public void serialize(ValueAggregationState state, BlockBuilder out)
    {
        state.serializePartial().ifPresentOrElse(partial -> VARBINARY.writeSlice(out, partial), out::appendNull);
    }

    @Override
    public void deserialize(Block block, int index, ValueAggregationState state)
    {
        state.setPartial(VARBINARY.getSlice(block, index));
    }
}
