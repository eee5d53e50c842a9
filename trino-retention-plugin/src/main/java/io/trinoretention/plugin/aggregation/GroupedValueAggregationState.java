package io.trinoretention.plugin.aggregation;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.GroupedAccumulatorState;
import io.trino.spi.type.Type;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.plugin.reader.EventReader;
import io.trinoretention.plugin.reader.SubscriptionReader;

import java.util.BitSet;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkState;
import static io.airlift.slice.SizeOf.instanceSize;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.plugin.error.RetentionErrorCode.toTrinoException;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

final class GroupedValueAggregationState
        implements ValueAggregationState, GroupedAccumulatorState
{
    private static final int INSTANCE_SIZE = instanceSize(GroupedValueAggregationState.class);

    private final GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
    private final boolean releasesOnOutput;
    private final BitSet releasedGroups = new BitSet(0);
    private int groupId;
    // Trino deserializes into a scratch state and combines it immediately, so these bytes are copied only when they are merged
    private Slice partial;

    private EventReader eventReader;
    private ValueType type;
    private SubscriptionReader subscriptionReader;

    private ValueBlock resolutionBlock;
    private int resolutionPosition;
    private Resolution resolution;

    GroupedValueAggregationState(boolean releasesOnOutput)
    {
        this.releasesOnOutput = releasesOnOutput;
    }

    @Override
    public void setGroupId(int groupId)
    {
        mergePendingPartial();
        this.groupId = groupId;
    }

    @Override
    public void ensureCapacity(int size) {}

    @Override
    public void addEvent(Type idType, Type timeType, ValueBlock ids, int idPosition, ValueBlock times, int timePosition, Resolution eventResolution)
    {
        try {
            prepareReader(ValueContent.ACTIVITY, idType, timeType, BIGINT, eventResolution);
            if (eventReader.readEvent(ids, idPosition, times, timePosition)) {
                aggregator.addEvent(groupId, type, eventReader.getKey(), eventReader.getSecond());
            }
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    @Override
    public void addAmount(
            Type idType,
            Type timeType,
            Type amountType,
            ValueBlock ids,
            int idPosition,
            ValueBlock times,
            int timePosition,
            ValueBlock amounts,
            int amountPosition,
            Resolution eventResolution)
    {
        try {
            prepareReader(ValueContent.AMOUNTS, idType, timeType, amountType, eventResolution);
            if (eventReader.readEvent(ids, idPosition, times, timePosition, amounts, amountPosition)) {
                aggregator.addAmount(groupId, type, eventReader.getKey(), eventReader.getSecond(), 0, eventReader.getAmount());
            }
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    @Override
    public void addSubscription(SubscriptionReader.Types types, SubscriptionReader.Row row)
    {
        mergePendingPartial();
        try {
            if (subscriptionReader == null) {
                subscriptionReader = new SubscriptionReader(types);
            }
            subscriptionReader.addRow(row, aggregator, groupId);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public Resolution readResolution(String argumentName, ValueBlock resolutionNames, int position)
    {
        // a constant is the same position of the same block for a whole page
        if (resolutionNames != resolutionBlock || position != resolutionPosition) {
            String resolutionName = resolutionNames.isNull(position) ? null : VARCHAR.getSlice(resolutionNames, position).toStringUtf8();
            resolution = translateErrors(() -> SqlText.parseEnum(Resolution.class, argumentName, resolutionName));
            resolutionBlock = resolutionNames;
            resolutionPosition = position;
        }
        return resolution;
    }

    @Override
    public void addValue(UserSetValue value)
    {
        mergePendingPartial();
        translateErrors(() -> aggregator.addValue(groupId, value));
    }

    @Override
    public void combine(ValueAggregationState other)
    {
        mergePendingPartial();
        other.serializePartial().ifPresent(this::addPartial);
    }

    @Override
    public Optional<Slice> serializePartial()
    {
        if (partial != null) {
            return Optional.of(partial);
        }
        return translateErrors(() -> aggregator.serializePartial(groupId)).map(Slices::wrappedBuffer);
    }

    @Override
    public void setPartial(Slice partial)
    {
        aggregator.clearGroup(groupId);
        this.partial = partial;
    }

    @Override
    public void output(BlockBuilder out)
    {
        mergePendingPartial();
        Optional<UserSetValue> result = translateErrors(() -> aggregator.buildValue(groupId));
        result.ifPresentOrElse(value -> VARBINARY.writeSlice(out, Slices.wrappedBuffer(value.getBytes())), out::appendNull);
        if (releasesOnOutput) {
            releaseGroup();
        }
    }

    @Override
    public long getEstimatedSize()
    {
        return INSTANCE_SIZE + aggregator.getRetainedSizeInBytes() + (partial == null ? 0 : partial.length());
    }

    private void prepareReader(ValueContent content, Type idType, Type timeType, Type amountType, Resolution eventResolution)
    {
        mergePendingPartial();
        if (type == null || type.resolution() != eventResolution) {
            eventReader = new EventReader(idType, timeType, amountType);
            type = new ValueType(content, eventReader.getIdKind(), eventResolution);
        }
    }

    private void releaseGroup()
    {
        checkState(!releasedGroups.get(groupId), "Group %s was already output and released", groupId);
        releasedGroups.set(groupId);
        aggregator.clearGroup(groupId);
    }

    private void mergePendingPartial()
    {
        if (partial != null) {
            addPartial(partial);
            partial = null;
        }
    }

    private void addPartial(Slice bytes)
    {
        translateErrors(() -> aggregator.addPartial(groupId, bytes.getBytes()));
    }
}
