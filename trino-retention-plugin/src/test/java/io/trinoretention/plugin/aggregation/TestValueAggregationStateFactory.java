package io.trinoretention.plugin.aggregation;

import io.airlift.slice.Slice;
import io.trino.spi.block.BlockBuilder;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import org.junit.jupiter.api.Test;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestValueAggregationStateFactory
{
    private static final int USERS = 50_000;

    @Test
    void testGroupedStateReleasesMemoryOnOutput()
    {
        ValueAggregationState state = new ValueAggregationStateFactory().createGroupedState();
        state.addValue(createActivity());
        long before = state.getEstimatedSize();

        Slice value = writeOutput(state);

        assertThat(value.getBytes()).isEqualTo(createActivity().getBytes());
        assertThat(state.getEstimatedSize()).isLessThan(before / 10);
        assertThatThrownBy(() -> writeOutput(state)).hasMessage("Group 0 was already output and released");
    }

    @Test
    void testSingleStateCanBeOutputAgain()
    {
        ValueAggregationState state = new ValueAggregationStateFactory().createSingleState();
        state.addValue(createActivity());

        assertThat(writeOutput(state).getBytes()).isEqualTo(createActivity().getBytes());
        assertThat(writeOutput(state).getBytes()).isEqualTo(createActivity().getBytes());
    }

    private static UserSetValue createActivity()
    {
        GroupedValueAggregator groups = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        UserKey key = new UserKey();
        for (int user = 0; user < USERS; user++) {
            key.setNumber(user);
            groups.addEvent(0, new ValueType(ValueContent.ACTIVITY, IdKind.NUMERIC, Resolution.DAY), key, user);
        }
        return groups.buildValue(0).orElseThrow();
    }

    private static Slice writeOutput(ValueAggregationState state)
    {
        BlockBuilder out = VARBINARY.createBlockBuilder(null, 1);
        state.output(out);
        return VARBINARY.getSlice(out.build(), 0);
    }
}
