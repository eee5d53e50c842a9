package io.trinoretention.plugin.aggregation;

import io.airlift.slice.Slice;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AccumulatorState;
import io.trino.spi.function.AccumulatorStateMetadata;
import io.trino.spi.type.Type;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.plugin.reader.SubscriptionReader;

import java.util.Optional;

@AccumulatorStateMetadata(stateFactoryClass = ValueAggregationStateFactory.class, stateSerializerClass = ValueAggregationStateSerializer.class)
public interface ValueAggregationState
        extends AccumulatorState
{
    void addEvent(Type idType, Type timeType, ValueBlock ids, int idPosition, ValueBlock times, int timePosition, Resolution resolution);

    void addAmount(
            Type idType,
            Type timeType,
            Type amountType,
            ValueBlock ids,
            int idPosition,
            ValueBlock times,
            int timePosition,
            ValueBlock amounts,
            int amountPosition,
            Resolution resolution);

    void addSubscription(SubscriptionReader.Types types, SubscriptionReader.Row row);

    Resolution readResolution(String argumentName, ValueBlock resolutionNames, int position);

    void addValue(UserSetValue value);

    void combine(ValueAggregationState other);

    Optional<Slice> serializePartial();

    /**
     * Replaces the current group's content.
     */
    void setPartial(Slice partial);

    void output(BlockBuilder out);
}
