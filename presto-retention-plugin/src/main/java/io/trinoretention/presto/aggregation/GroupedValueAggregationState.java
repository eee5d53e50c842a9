package io.trinoretention.presto.aggregation;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.GroupedAccumulatorState;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.presto.error.PrestoErrors;
import io.trinoretention.presto.reader.EventReader;
import io.trinoretention.presto.reader.PrestoValues;

import java.util.Optional;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;
import static com.facebook.presto.common.type.VarcharType.VARCHAR;
import static java.lang.Math.toIntExact;

public final class GroupedValueAggregationState
        implements ValueAggregationState, GroupedAccumulatorState
{
    private static final int INSTANCE_BYTES = 400;

    private final GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
    private int group;
    // Presto deserializes into a scratch state and combines it immediately
    private byte[] partial;
    private EventReader eventReader;
    private ValueType type;
    private Slice lastResolutionName;
    private Resolution resolution;

    @Override
    public GroupedValueAggregationState unwrap()
    {
        return this;
    }

    @Override
    public void setGroupId(long groupId)
    {
        group = toIntExact(groupId);
    }

    @Override
    public void ensureCapacity(long size) {}

    @Override
    public long getEstimatedSize()
    {
        return INSTANCE_BYTES + aggregator.getRetainedSizeInBytes() + (partial == null ? 0 : partial.length);
    }

    void addEvent(Type idType, Type timeType, Block ids, Block times, int position, Resolution eventResolution)
    {
        try {
            prepareReader(ValueContent.ACTIVITY, idType, timeType, BIGINT, eventResolution);
            if (eventReader.readEvent(ids, position, times, position)) {
                aggregator.addEvent(group, type, eventReader.getKey(), eventReader.getSecond());
            }
        }
        catch (RetentionException e) {
            throw PrestoErrors.toPrestoException(e);
        }
    }

    void addAmount(Type idType, Type timeType, Type amountType, Block ids, Block times, Block amounts, int position, Resolution eventResolution)
    {
        try {
            prepareReader(ValueContent.AMOUNTS, idType, timeType, amountType, eventResolution);
            if (eventReader.readEvent(ids, position, times, position, amounts, position)) {
                aggregator.addAmount(group, type, eventReader.getKey(), eventReader.getSecond(), 0, eventReader.getAmount());
            }
        }
        catch (RetentionException e) {
            throw PrestoErrors.toPrestoException(e);
        }
    }

    Resolution readResolution(Block resolutions, int position)
    {
        Slice resolutionName = VARCHAR.getSlice(resolutions, position);
        if (!resolutionName.equals(lastResolutionName)) {
            String text = PrestoValues.getNullableText(resolutions, position);
            resolution = PrestoErrors.translateErrors(() -> SqlText.parseEnum(Resolution.class, "The last argument", text));
            lastResolutionName = resolutionName;
        }
        return resolution;
    }

    void addValue(Slice value)
    {
        PrestoErrors.translateErrors(() -> aggregator.addValue(group, UserSetValue.parse(value.getBytes())));
    }

    void combine(GroupedValueAggregationState other)
    {
        other.serializePartial().ifPresent(bytes -> PrestoErrors.translateErrors(() -> aggregator.addPartial(group, bytes)));
    }

    Optional<byte[]> serializePartial()
    {
        return partial != null ? Optional.of(partial) : PrestoErrors.translateErrors(() -> aggregator.serializePartial(group));
    }

    void setPartial(byte[] bytes)
    {
        partial = bytes;
    }

    void output(BlockBuilder out)
    {
        writeNullableBytes(PrestoErrors.translateErrors(() -> aggregator.buildValue(group)).map(UserSetValue::getBytes), out);
    }

    static void writeNullableBytes(Optional<byte[]> bytes, BlockBuilder out)
    {
        bytes.ifPresentOrElse(content -> VARBINARY.writeSlice(out, Slices.wrappedBuffer(content)), out::appendNull);
    }

    private void prepareReader(ValueContent content, Type idType, Type timeType, Type amountType, Resolution eventResolution)
    {
        if (type == null || type.resolution() != eventResolution) {
            eventReader = new EventReader(idType, timeType, amountType);
            type = new ValueType(content, eventReader.getIdKind(), eventResolution);
        }
    }
}
