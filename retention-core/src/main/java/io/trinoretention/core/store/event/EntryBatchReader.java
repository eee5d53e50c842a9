package io.trinoretention.core.store.event;

import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.time.BucketUnit;

import java.util.function.LongPredicate;

import static io.trinoretention.core.store.event.EntryBatchWriter.FORMAT;
import static io.trinoretention.core.store.event.EntryBatchWriter.HAS_EXTRAS;
import static io.trinoretention.core.store.event.EntryBatchWriter.HAS_ID;
import static io.trinoretention.core.store.event.EntryBatchWriter.IS_SAME_USER;
import static io.trinoretention.core.store.event.EntryBatchWriter.NAME_SHIFT;
import static io.trinoretention.core.store.event.EntryBatchWriter.ROLE_MASK;
import static io.trinoretention.core.store.event.EntryBatchWriter.SECOND_SHIFT;
import static java.util.Objects.requireNonNull;

/**
 * Decodes batches of {@link EntryBatchWriter} into a table.
 */
public final class EntryBatchReader
{
    private static final int NAME_MASK = (1 << (SECOND_SHIFT - NAME_SHIFT)) - 1;
    private static final int TYPICAL_RECORD_BYTES = 2 * Long.BYTES;

    private final EventTable table;
    private final EventNameDictionary names;
    private final PartitionCounts counts;
    private final EventEntry entry = new EventEntry();
    // From the current batch's name indexes to the dictionary's
    private final int[] nameIndexes = new int[NAME_MASK + 1];

    /**
     * @param counts receives the partition counts of the batches
     */
    public EntryBatchReader(EventTable table, EventNameDictionary names, PartitionCounts counts)
    {
        this.table = requireNonNull(table, "table is null");
        this.names = requireNonNull(names, "names is null");
        this.counts = requireNonNull(counts, "counts is null");
    }

    public static long estimateEntryCount(long batchBytes)
    {
        return batchBytes / TYPICAL_RECORD_BYTES;
    }

    /**
     * Adds the entries of those partitions that pass {@code partitionFilter}, each with {@code addedFlags}.
     */
    public void readBatch(byte[] batch, int segment, int addedFlags, LongPredicate partitionFilter)
    {
        ByteReader reader = FORMAT.open(batch).reader();
        boolean hasLowKeys = reader.readBoolean();
        counts.mergeFrom(reader);
        for (int remaining = reader.readBoundedInt(NAME_MASK); remaining > 0; remaining--) {
            nameIndexes[reader.readBoundedInt(NAME_MASK)] = names.getOrAddName(reader.readText());
        }

        int user = -1;
        while (reader.hasRemaining()) {
            long header = reader.readLong();
            if ((header & IS_SAME_USER) == 0 || user < 0) {
                user = table.getUsers().getOrAddUser(reader.readLong(), hasLowKeys ? reader.readLong() : 0);
            }
            if ((header & HAS_ID) != 0) {
                table.getUsers().setId(user, reader.readBytes());
            }
            readEntry(header, reader, addedFlags);
            if (partitionFilter.test(entry.getPartitionId())) {
                table.addEntry(user, segment, nameIndexes[(int) (header >>> NAME_SHIFT) & NAME_MASK], entry);
            }
        }
    }

    private void readEntry(long header, ByteReader reader, int addedFlags)
    {
        int day = (int) (header >> Integer.SIZE);
        int secondOfDay = (int) FORMAT.checkRange(reader, "second of the day", (int) header >>> SECOND_SHIFT, 0, BucketUnit.SECONDS_PER_DAY - 1);
        int partitionTag = 0;
        int rowCount = 1;
        entry.getAmount().clear();
        if ((header & HAS_EXTRAS) != 0) {
            partitionTag = (int) reader.readSigned();
            rowCount = (int) FORMAT.checkRange(reader, "row count", reader.readUnsigned(), 1, Integer.MAX_VALUE);
            reader.readAmount(entry.getAmount());
        }
        entry.set(day, secondOfDay, EventEntry.toPartitionId(day, partitionTag), ((int) header & ROLE_MASK) | addedFlags, rowCount);
    }
}
