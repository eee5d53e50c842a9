package io.trinoretention.plugin.aggregation;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlock;
import io.trino.spi.function.GroupedAccumulatorState;
import io.trino.spi.type.Type;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.core.store.event.GroupedEntryAggregator;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.plugin.reader.EventReader;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static io.airlift.slice.SizeOf.instanceSize;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * The state of {@link EntryAggregation}. A single state is one that stays at group 0.
 */
public final class GroupedEntryAggregationState
        implements EntryAggregationState, GroupedAccumulatorState
{
    private static final int INSTANCE_SIZE = instanceSize(GroupedEntryAggregationState.class);

    private final GroupedEntryAggregator aggregator = new GroupedEntryAggregator();
    private final Map<Slice, Integer> nameIndexes = new HashMap<>();
    private final EventEntry entry = new EventEntry();

    private int groupId;
    // Created for the first row, since only then are the types known
    private EventReader eventReader;
    private RowBlock details;
    private List<Block> fieldBlocks;
    private int[] nameIndexesByPosition = {};
    // Trino deserializes into a scratch state only to combine it at once
    private List<byte[]> deserializedBatches = List.of();

    @Override
    public GroupedEntryAggregationState unwrap()
    {
        return this;
    }

    @Override
    public void setGroupId(int groupId)
    {
        this.groupId = groupId;
    }

    @Override
    public void ensureCapacity(int size) {}

    @Override
    public long getEstimatedSize()
    {
        return INSTANCE_SIZE + aggregator.getRetainedSizeInBytes();
    }

    EventReader getEventReader(Type idType, Type timeType, Type amountType)
    {
        if (eventReader == null) {
            eventReader = new EventReader(idType, timeType, amountType);
        }
        return eventReader;
    }

    @SuppressWarnings("ReferenceEquality")
    List<Block> getFieldBlocks(RowBlock block)
    {
        // the same block for a whole page
        if (block != details) {
            details = block;
            fieldBlocks = block.getFieldBlocks();
            nameIndexesByPosition = new int[block.getPositionCount()];
        }
        return fieldBlocks;
    }

    void countRow(long partitionId, boolean isSkipped, long fileHash, long dateFormat)
    {
        aggregator.getCounts().addRows(partitionId, 1, isSkipped ? 1 : 0, fileHash);
        aggregator.getCounts().addDateFormats((int) dateFormat);
    }

    /**
     * @param names a field of the block that was last passed to {@link #getFieldBlocks}
     */
    int getNameIndex(Block names, int position)
    {
        if (names.isNull(position)) {
            return EventNameDictionary.NULL_NAME;
        }
        // the rows of a page mostly refer to the few positions of a dictionary
        if (nameIndexesByPosition[position] == EventNameDictionary.NULL_NAME) {
            nameIndexesByPosition[position] = getNameIndex(VARCHAR.getSlice(names, position));
        }
        return nameIndexesByPosition[position];
    }

    private int getNameIndex(Slice name)
    {
        Integer index = nameIndexes.get(name);
        if (index == null) {
            index = aggregator.getNames().getOrAddName(name.toStringUtf8());
            nameIndexes.put(name.copy(), index);
        }
        return index;
    }

    /**
     * Adds the row that the event reader has just read.
     *
     * @param id the user's raw id, or null
     */
    void addEntry(long partitionId, int flags, int nameIndex, boolean hasAmount, byte[] id)
    {
        long day = BucketUnit.DAY.toBucket(eventReader.getSecond());
        entry.set((int) day, (int) (eventReader.getSecond() - BucketUnit.DAY.getFirstSecond(day)), (int) partitionId, flags, 1);
        if (hasAmount) {
            entry.getAmount().set(eventReader.getAmount());
        }
        else {
            entry.getAmount().clear();
        }
        aggregator.addEntry(groupId, eventReader.getIdKind(), eventReader.getKey(), id, nameIndex, entry);
    }

    void setDeserializedBatches(List<byte[]> batches)
    {
        deserializedBatches = batches;
    }

    void combine(GroupedEntryAggregationState other)
    {
        translateErrors(() -> other.takeBatches().forEach(batch -> aggregator.addBatch(groupId, batch)));
    }

    void writeBatches(BlockBuilder out)
    {
        ((ArrayBlockBuilder) out).buildEntry(elements -> takeBatches().forEach(batch -> VARBINARY.writeSlice(elements, Slices.wrappedBuffer(batch))));
    }

    private List<byte[]> takeBatches()
    {
        List<byte[]> batches = new ArrayList<>(deserializedBatches);
        deserializedBatches = List.of();
        batches.addAll(aggregator.takeBatches(groupId));
        return batches;
    }
}
