package io.trinoretention.presto.grid;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.AccumulatorState;
import com.facebook.presto.spi.function.AccumulatorStateFactory;
import com.facebook.presto.spi.function.AccumulatorStateMetadata;
import com.facebook.presto.spi.function.AccumulatorStateSerializer;

import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;

/**
 * The state of the grid aggregates. They retain every input value, so they are not decomposable, and the state is never serialized.
 */
@AccumulatorStateMetadata(stateFactoryClass = GridState.Factory.class, stateSerializerClass = GridState.Serializer.class)
public interface GridState
        extends AccumulatorState
{
    GroupedGridState unwrap();

    final class Factory
            implements AccumulatorStateFactory<GridState>
    {
        @Override
        public GridState createSingleState()
        {
            return new GroupedGridState();
        }

        @Override
        public Class<? extends GridState> getSingleStateClass()
        {
            return GroupedGridState.class;
        }

        @Override
        public GridState createGroupedState()
        {
            return new GroupedGridState();
        }

        @Override
        public Class<? extends GridState> getGroupedStateClass()
        {
            return GroupedGridState.class;
        }
    }

    final class Serializer
            implements AccumulatorStateSerializer<GridState>
    {
        @Override
        public Type getSerializedType()
        {
            return VARBINARY;
        }

        @Override
        public void serialize(GridState state, BlockBuilder out)
        {
            state.unwrap().throwSerializationUnsupported();
        }

        @Override
        public void deserialize(Block block, int index, GridState state)
        {
            state.unwrap().throwSerializationUnsupported();
        }
    }
}
