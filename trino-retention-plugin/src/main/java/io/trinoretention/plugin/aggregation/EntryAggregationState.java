package io.trinoretention.plugin.aggregation;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.AccumulatorState;
import io.trino.spi.function.AccumulatorStateFactory;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.function.AccumulatorStateSerializer;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;

import java.util.stream.IntStream;

import static io.trino.spi.type.VarbinaryType.VARBINARY;

@AccumulatorStateMetadata(stateFactoryClass = EntryAggregationState.Factory.class, stateSerializerClass = EntryAggregationState.Serializer.class)
public interface EntryAggregationState
        extends AccumulatorState
{
    GroupedEntryAggregationState unwrap();

    final class Factory
            implements AccumulatorStateFactory<EntryAggregationState>
    {
        @Override
        public EntryAggregationState createSingleState()
        {
            return new GroupedEntryAggregationState();
        }

        @Override
        public EntryAggregationState createGroupedState()
        {
            return new GroupedEntryAggregationState();
        }
    }

    final class Serializer
            implements AccumulatorStateSerializer<EntryAggregationState>
    {
        private static final ArrayType BATCHES = new ArrayType(VARBINARY);

        @Override
        public Type getSerializedType()
        {
            return BATCHES;
        }

        @Override
        public void serialize(EntryAggregationState state, BlockBuilder out)
        {
            state.unwrap().writeBatches(out);
        }

        @Override
        public void deserialize(Block block, int index, EntryAggregationState state)
        {
            Block batches = BATCHES.getObject(block, index);
            state.unwrap().setDeserializedBatches(IntStream.range(0, batches.getPositionCount())
                    .mapToObj(position -> VARBINARY.getSlice(batches, position).getBytes())
                    .toList());
        }
    }
}
