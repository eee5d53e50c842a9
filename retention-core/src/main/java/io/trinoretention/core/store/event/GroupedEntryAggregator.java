package io.trinoretention.core.store.event;

import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserKey;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Turns source rows into batches of entries, for any number of groups, on one thread.
 * The partition counts of all groups travel with whichever group is taken next, since their reader adds them all up.
 */
public final class GroupedEntryAggregator
{
    // Compaction costs as much as the rest of a load, so it waits until all threads together would hold a sixteenth of the heap.
    // A partial aggregation is flushed before it reaches the minimum, so only a final one compacts.
    private static final long MIN_COMPACTION_TOTAL_BYTES =
            Math.max(48 << 20, Runtime.getRuntime().maxMemory() / 16 / Runtime.getRuntime().availableProcessors());
    private static final int MIN_COMPACTION_GROUP_BYTES = 2048;
    private static final int MAX_BATCH_BYTES = 1 << 20;
    private static final int GROUP_OVERHEAD_BYTES = 250;
    private static final int BATCH_OVERHEAD_BYTES = 24;

    private static final class Group
    {
        private final List<byte[]> batches = new ArrayList<>(0);
        private Optional<EntryBatchWriter> openBatch = Optional.empty();
        private long batchBytes;
        private long compactedBytes;

        long getRetainedSizeInBytes()
        {
            return GROUP_OVERHEAD_BYTES + batchBytes + (openBatch.isPresent() ? openBatch.get().getCapacity() : 0);
        }
    }

    private final long minCompactionTotalBytes;
    private final EventNameDictionary names = new EventNameDictionary(EventNameDictionary.MAX_NAMES);
    private PartitionCounts counts = new PartitionCounts();
    private Group[] groups = {};
    private long groupBytes;

    public GroupedEntryAggregator()
    {
        this(MIN_COMPACTION_TOTAL_BYTES);
    }

    public GroupedEntryAggregator(long minCompactionTotalBytes)
    {
        this.minCompactionTotalBytes = minCompactionTotalBytes;
    }

    public EventNameDictionary getNames()
    {
        return names;
    }

    /**
     * Returns the counts, to which the caller adds every source row, skipped ones too.
     */
    public PartitionCounts getCounts()
    {
        return counts;
    }

    /**
     * Adds an event to a group.
     *
     * @param id the user's raw id, or null if the store keeps none
     */
    public void addEntry(int groupId, IdKind idKind, UserKey key, byte[] id, int name, EventEntry entry)
    {
        Group group = getOrCreateGroup(groupId);
        if (group.openBatch.isEmpty()) {
            group.openBatch = Optional.of(new EntryBatchWriter(idKind != IdKind.NUMERIC));
            groupBytes += group.openBatch.get().getCapacity();
        }
        EntryBatchWriter batch = group.openBatch.get();
        int previousCapacity = batch.getCapacity();
        batch.addEntry(key.getHigh(), key.getLow(), id, name, entry);
        if (batch.getCapacity() != previousCapacity) {
            groupBytes += batch.getCapacity() - previousCapacity;
            closeBatchIfNeeded(groupId, batch.size());
        }
    }

    /**
     * Adds a batch that {@link #takeBatches} returned, here or on another worker.
     */
    public void addBatch(int groupId, byte[] batch)
    {
        Group group = getOrCreateGroup(groupId);
        groupBytes -= group.getRetainedSizeInBytes();
        appendBatch(group, batch);
        compactIfNeeded(groupId);
        groupBytes += group.getRetainedSizeInBytes();
    }

    /**
     * Removes a group, and returns its batches.
     */
    public List<byte[]> takeBatches(int groupId)
    {
        Group group = getOrCreateGroup(groupId);
        groupBytes -= group.getRetainedSizeInBytes();
        groups[groupId] = null;
        closeBatch(group);
        if (!counts.isEmpty()) {
            appendBatch(group, new EntryBatchWriter(false).finish(names, counts));
            counts = new PartitionCounts();
        }
        return group.batches;
    }

    public long getRetainedSizeInBytes()
    {
        return groupBytes + (long) groups.length * Integer.BYTES + names.getRetainedSizeInBytes() + counts.getRetainedSizeInBytes();
    }

    private Group getOrCreateGroup(int groupId)
    {
        if (groupId >= groups.length) {
            groups = Arrays.copyOf(groups, groupId + groupId / 2 + 1);
        }
        if (groups[groupId] == null) {
            groups[groupId] = new Group();
            groupBytes += GROUP_OVERHEAD_BYTES;
        }
        return groups[groupId];
    }

    // The factor varies, so that the groups are not all at their largest together
    private boolean isCompactionDue(int groupId, long sizeInBytes)
    {
        if (groupBytes + sizeInBytes < minCompactionTotalBytes) {
            return false;
        }
        return sizeInBytes >= MIN_COMPACTION_GROUP_BYTES + groups[groupId].compactedBytes * (3 + groupId % 3);
    }

    // Writes each user's key once and merges equal entries, so that memory follows user days and not rows
    private void compactIfNeeded(int groupId)
    {
        Group group = groups[groupId];
        if (!isCompactionDue(groupId, group.batchBytes)) {
            return;
        }
        EventTable table = new EventTable(EntryBatchReader.estimateEntryCount(group.batchBytes));
        EntryBatchReader reader = new EntryBatchReader(table, names, counts);
        group.batches.forEach(batch -> reader.readBatch(batch, 0, 0, partitionId -> true));
        group.batches.clear();
        group.batchBytes = 0;
        table.sort();

        UserDictionary users = table.getUsers();
        boolean hasLowKeys = IntStream.range(0, users.size()).anyMatch(user -> users.getKeyLow(user) != 0);
        EntryBatchWriter batch = new EntryBatchWriter(hasLowKeys);
        EventColumns entries = table.getEntries();
        EventEntry entry = new EventEntry();
        for (int row = 0; row < entries.size(); row++) {
            int user = entries.getColumn(EventField.USER)[row];
            table.readEntry(row, entry);
            batch.addEntry(users.getKeyHigh(user), users.getKeyLow(user), users.getId(user).orElse(null), entries.getColumn(EventField.NAME)[row], entry);
            if (batch.size() >= MAX_BATCH_BYTES || row == entries.size() - 1) {
                appendBatch(group, batch.finish(names, new PartitionCounts()));
                batch = new EntryBatchWriter(hasLowKeys);
            }
        }
        group.compactedBytes = group.batchBytes;
    }

    private void closeBatchIfNeeded(int groupId, int batchSizeInBytes)
    {
        Group group = groups[groupId];
        groupBytes -= group.getRetainedSizeInBytes();
        if (batchSizeInBytes >= MAX_BATCH_BYTES || isCompactionDue(groupId, group.batchBytes + batchSizeInBytes)) {
            closeBatch(group);
            compactIfNeeded(groupId);
        }
        groupBytes += group.getRetainedSizeInBytes();
    }

    private void closeBatch(Group group)
    {
        group.openBatch.ifPresent(batch -> appendBatch(group, batch.finish(names, new PartitionCounts())));
        group.openBatch = Optional.empty();
    }

    private static void appendBatch(Group group, byte[] batch)
    {
        group.batches.add(batch);
        group.batchBytes += BATCH_OVERHEAD_BYTES + batch.length;
    }
}
