package io.trinoretention.presto.aggregation;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.AccumulatorState;
import com.facebook.presto.spi.function.AccumulatorStateFactory;
import com.facebook.presto.spi.function.AccumulatorStateMetadata;
import com.facebook.presto.spi.function.AccumulatorStateSerializer;
import io.trinoretention.presto.reader.PrestoValues;

import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;

/**
 * The state of the aggregations that build values. A single state always uses group 0.
 */
@AccumulatorStateMetadata(stateFactoryClass = ValueAggregationState.Factory.class, stateSerializerClass = ValueAggregationState.Serializer.class)
public interface ValueAggregationState
        extends AccumulatorState
{
    GroupedValueAggregationState unwrap();

    final class Factory
            implements AccumulatorStateFactory<ValueAggregationState>
    {
        @Override
        public ValueAggregationState createSingleState()
        {
            return new GroupedValueAggregationState();
        }

        @Override
        public Class<? extends ValueAggregationState> getSingleStateClass()
        {
            return GroupedValueAggregationState.class;
        }

        @Override
        public ValueAggregationState createGroupedState()
        {
            return new GroupedValueAggregationState();
        }

        @Override
        public Class<? extends ValueAggregationState> getGroupedStateClass()
        {
            return GroupedValueAggregationState.class;
        }
    }

    final class Serializer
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
            GroupedValueAggregationState.writeNullableBytes(state.unwrap().serializePartial(), out);
        }

        @Override
        public void deserialize(Block block, int index, ValueAggregationState state)
        {
            state.unwrap().setPartial(PrestoValues.getNullableBytes(block, index));
        }
    }
}
