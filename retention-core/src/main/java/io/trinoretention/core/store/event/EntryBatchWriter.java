package io.trinoretention.core.store.event;

import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.io.LittleEndianBytes;

import java.util.BitSet;

/**
 * Writes a batch: entries of any users, on their way from a scan of the source to their shard. Batches are never stored.
 * <pre>
 * batch   | has low keys | partition counts | names | record ... |
 * record  | day, second, name, flags: 8 bytes | key and id, unless the user is that of the record before | extras |
 * extras  | partition tag | row count | amount |
 * </pre>
 */
final class EntryBatchWriter
{
    static final StoredFormat FORMAT = new StoredFormat("batch of source rows", "RBAT", 1);

    static final int ROLE_MASK = EventEntry.START | EventEntry.RETURN;
    static final int IS_SAME_USER = 4;
    static final int HAS_EXTRAS = 8;
    static final int HAS_ID = 16;
    static final int NAME_SHIFT = 5;
    static final int SECOND_SHIFT = 15;

    private final ByteWriter records = new ByteWriter();
    private final BitSet usedNames = new BitSet(0);
    private final boolean hasLowKeys;

    private long previousKeyHigh;
    private long previousKeyLow;

    EntryBatchWriter(boolean hasLowKeys)
    {
        this.hasLowKeys = hasLowKeys;
    }

    /**
     * @param id the user's raw id, or null
     */
    void addEntry(long keyHigh, long keyLow, byte[] id, int name, EventEntry entry)
    {
        boolean isSameUser = keyHigh == previousKeyHigh && keyLow == previousKeyLow && records.size() > 0;
        boolean hasExtras = entry.getPartitionTag() != 0 || entry.getRowCount() != 1 || !entry.getAmount().isZero();
        boolean hasId = id != null && !isSameUser;
        int bits = (entry.getFlags() & ROLE_MASK) | (isSameUser ? IS_SAME_USER : 0) | (hasExtras ? HAS_EXTRAS : 0) | (hasId ? HAS_ID : 0);
        long header = (long) entry.getDay() << Integer.SIZE | (long) entry.getSecondOfDay() << SECOND_SHIFT | (long) name << NAME_SHIFT | bits;

        // the next record overwrites the halves of the key that are not needed
        byte[] bytes = records.ensureWritable(3 * Long.BYTES);
        int offset = records.size();
        LittleEndianBytes.setLong(bytes, offset, header);
        LittleEndianBytes.setLong(bytes, offset + Long.BYTES, keyHigh);
        LittleEndianBytes.setLong(bytes, offset + 2 * Long.BYTES, keyLow);
        int keyLongs = hasLowKeys ? 2 : 1;
        records.setSize(offset + Long.BYTES * (isSameUser ? 1 : 1 + keyLongs));
        if (hasId) {
            records.writeBytes(id);
        }
        if (hasExtras) {
            records.writeSigned(entry.getPartitionTag()).writeUnsigned(entry.getRowCount());
            records.writeAmount(entry.getAmount().getHigh(), entry.getAmount().getLow());
        }
        if (name != EventNameDictionary.NULL_NAME) {
            usedNames.set(name);
        }
        previousKeyHigh = keyHigh;
        previousKeyLow = keyLow;
    }

    int size()
    {
        return records.size();
    }

    int getCapacity()
    {
        return records.getCapacity();
    }

    byte[] finish(EventNameDictionary names, PartitionCounts counts)
    {
        ByteWriter batch = FORMAT.createWriter().writeBoolean(hasLowKeys);
        counts.writeTo(batch).writeUnsigned(usedNames.cardinality());
        usedNames.stream().forEach(name -> batch.writeUnsigned(name).writeText(names.getName(name).orElseThrow()));
        batch.appendBytes(records.ensureWritable(0), 0, records.size());
        return ChecksummedBytes.appendChecksum(batch);
    }
}
