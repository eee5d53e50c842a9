package io.trinoretention.core.aggregation;

import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueFormat;
import io.trinoretention.core.format.ValueType;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * Builds one value for each group. Its methods may be called in any order. Not thread safe.
 */
public final class GroupedValueAggregator
{
    // Large enough that a partial aggregation over the default shards passes its events on unsorted
    private static final int MIN_EVENT_COMPACTION_BYTES = 128 * 1024;
    // Small, because a final aggregation holds all its groups at once
    private static final int MIN_PARTIAL_COMPACTION_BYTES = 8 * 1024;

    private final EventBuffer events = new EventBuffer(ValueContent.ACTIVITY);
    private final EventBuffer amounts = new EventBuffer(ValueContent.AMOUNTS);
    private final ValueCompactor compactor;
    private GroupBuffer[] groups = {};
    private long groupBytes;

    public GroupedValueAggregator(int maxValueBytes)
    {
        checkArgument(maxValueBytes > 0, "maxValueBytes must be positive, but is %s", maxValueBytes);
        this.compactor = new ValueCompactor(maxValueBytes);
    }

    /**
     * Adds one event to an activity.
     *
     * @param second on a day whose number fits an {@code int}
     */
    public void addEvent(int group, ValueType type, UserKey key, long second)
    {
        appendEvent(events, group, type, key, second);
    }

    public void addAmount(int group, ValueType type, UserKey key, long second, long partitionTag, MutableDecimal128 amount)
    {
        if (!amount.isZero()) {
            appendEvent(amounts, group, type, key, second);
            amounts.addAmount(partitionTag, amount);
        }
    }

    public void addValue(int group, UserSetValue value)
    {
        updateGroup(group, value.getType(), MIN_PARTIAL_COMPACTION_BYTES, groupBuffer -> groupBuffer.addValue(value));
    }

    /**
     * Adds a result of {@link #serializePartial} from any worker. The array is not copied, and must not be modified afterwards.
     */
    public void addPartial(int group, byte[] partial)
    {
        if (partial[0] == EventBatch.LAYOUT_VERSION) {
            updateGroup(group, EventBatch.readType(partial), MIN_PARTIAL_COMPACTION_BYTES, groupBuffer -> groupBuffer.addBatch(partial));
        }
        else if (partial[0] == ValueFormat.FIRST_BYTE) {
            addValue(group, UserSetValue.parse(partial));
        }
        else {
            throw invalidValue(("The nodes of this cluster run different releases of the retention plugin: the layout version of a partial aggregation " +
                    "must be %s, but is %s. Install the same release on every node").formatted(EventBatch.LAYOUT_VERSION, partial[0]));
        }
    }

    /**
     * Returns the state of {@code group} as a batch or a value, whichever is cheaper to produce.
     */
    public Optional<byte[]> serializePartial(int group)
    {
        return readGroup(group, groupBuffer -> groupBuffer.serializePartial(compactor));
    }

    public Optional<UserSetValue> buildValue(int group)
    {
        return readGroup(group, groupBuffer -> groupBuffer.buildValue(compactor));
    }

    public void clearGroup(int group)
    {
        drainBuffers();
        if (!isEmpty(group)) {
            groupBytes -= groups[group].getRetainedSizeInBytes();
            groups[group] = null;
        }
    }

    public long getRetainedSizeInBytes()
    {
        return groupBytes +
                (long) groups.length * Integer.BYTES +
                events.getRetainedSizeInBytes() +
                amounts.getRetainedSizeInBytes() +
                compactor.getRetainedSizeInBytes();
    }

    private boolean isEmpty(int group)
    {
        return group >= groups.length || groups[group] == null;
    }

    private void appendEvent(EventBuffer buffer, int group, ValueType type, UserKey key, long second)
    {
        if (!buffer.canAppend(type)) {
            ensureCapacity(type, buffer);
        }
        buffer.addEvent(group, type.idKind() == IdKind.NUMERIC ? key.getNumericId() : key.getHigh(), key.getLow(), second);
    }

    private void ensureCapacity(ValueType type, EventBuffer buffer)
    {
        while (!buffer.tryEnsureCapacity(type)) {
            drainBuffer(buffer);
        }
    }

    private void drainBuffers()
    {
        drainBuffer(events);
        drainBuffer(amounts);
    }

    private void drainBuffer(EventBuffer buffer)
    {
        EventDeduplicator deduplicator = compactor.getDeduplicator();
        buffer.drain(deduplicator, group -> {
            // serializePartial sends a group's only batch unchanged, and deduplicates only if there are several
            if (isEmpty(group)) {
                deduplicator.deduplicate();
            }
            byte[] batch = EventBatch.pack(deduplicator);
            updateGroup(group, deduplicator.getType(), MIN_EVENT_COMPACTION_BYTES, groupBuffer -> groupBuffer.addBatch(batch));
        });
    }

    private void updateGroup(int group, ValueType type, int minCompactionBytes, Consumer<GroupBuffer> update)
    {
        if (group >= groups.length) {
            groups = Arrays.copyOf(groups, group + group / 2 + 1);
        }
        if (groups[group] == null) {
            // sixteen steps from 0.75 to 1.22
            groups[group] = new GroupBuffer(type, 0.75f + group % 16 / 32f);
        }
        else {
            groupBytes -= groups[group].getRetainedSizeInBytes();
        }
        GroupBuffer groupBuffer = groups[group];
        update.accept(groupBuffer);
        groupBuffer.compactIfNeeded(minCompactionBytes, compactor);
        groupBytes += groupBuffer.getRetainedSizeInBytes();
    }

    private <T> Optional<T> readGroup(int group, Function<GroupBuffer, Optional<T>> reader)
    {
        drainBuffers();
        if (isEmpty(group)) {
            return Optional.empty();
        }
        groupBytes -= groups[group].getRetainedSizeInBytes();
        Optional<T> result = reader.apply(groups[group]);
        groupBytes += groups[group].getRetainedSizeInBytes();
        return result;
    }
}
