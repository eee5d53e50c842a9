package io.trinoretention.plugin.aggregation;

import io.trino.spi.function.AccumulatorStateFactory;

public final class ValueAggregationStateFactory
        implements AccumulatorStateFactory<ValueAggregationState>
{
    @Override
    public ValueAggregationState createSingleState()
    {
        // a single state always uses group 0, and a window function reads its output repeatedly
        return new GroupedValueAggregationState(false);
    }

    @Override
    public ValueAggregationState createGroupedState()
    {
        // releases each group on output, or every value would be retained twice: here, and by the table function
        return new GroupedValueAggregationState(true);
    }
}
