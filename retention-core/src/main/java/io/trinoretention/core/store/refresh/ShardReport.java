package io.trinoretention.core.store.refresh;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.store.event.EventSummary;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.MaxEventTimes;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static io.trinoretention.core.SqlText.formatNumber;

/**
 * What the first stage of a refresh tells the ledger's update. The reports of all shards add up to one.
 */
public final class ShardReport
{
    private static final StoredFormat FORMAT = new StoredFormat("shard report", "RSRP", 1);

    private final PartitionCounts scannedCounts = new PartitionCounts();
    private final PartitionCounts erasedCounts = new PartitionCounts();
    private final PartitionCounts missingCounts = new PartitionCounts();
    private final LongLongHashMap eventCounts = new LongLongHashMap();
    private final EventSummary eventSummary = new EventSummary();
    private Optional<byte[]> refreshPlan = Optional.empty();
    private int shardCount = 1;
    private long maxShardEntryCount;
    private long erasedUserCount;
    private long activityRowCount;
    private long eventRowCount;
    private long idRowCount;
    private long newestSecond = MaxEventTimes.NONE;

    public void mergeFrom(byte[] bytes)
    {
        ByteReader reader = FORMAT.open(bytes).reader();
        scannedCounts.mergeFrom(reader);
        erasedCounts.mergeFrom(reader);
        missingCounts.mergeFrom(reader);
        for (int remaining = reader.readBoundedInt(PartitionCounts.MAX_PARTITIONS); remaining > 0; remaining--) {
            addEvents(FORMAT.checkRange(reader, "day", reader.readSigned(), Integer.MIN_VALUE, Integer.MAX_VALUE), reader.readUnsigned());
        }
        reader.readList(ByteReader::readBytes).forEach(plan -> refreshPlan = Optional.of(plan));
        shardCount = LedgerUpdate.checkShardCount(reader.readUnsigned());
        maxShardEntryCount = Math.max(maxShardEntryCount, reader.readUnsigned());
        erasedUserCount += reader.readUnsigned();
        activityRowCount += reader.readUnsigned();
        eventRowCount += reader.readUnsigned();
        idRowCount += reader.readUnsigned();
        newestSecond = Math.max(newestSecond, readNewestSecond(reader));
        eventSummary.mergeFrom(reader.readBytes());
    }

    public EventSummary getEventSummary()
    {
        return eventSummary;
    }

    /**
     * Returns the number of activity rows that were written.
     */
    public long getActivityRowCount()
    {
        return activityRowCount;
    }

    public long getEventRowCount()
    {
        return eventRowCount;
    }

    public long getIdRowCount()
    {
        return idRowCount;
    }

    /**
     * Returns the last day of the views.
     */
    public OptionalLong getNewestDay()
    {
        return newestSecond == MaxEventTimes.NONE ? OptionalLong.empty() : OptionalLong.of(BucketUnit.DAY.toBucket(newestSecond));
    }

    byte[] serialize(ShardPlan plan, long entryCount, long shardNewestSecond)
    {
        ByteWriter writer = FORMAT.createWriter();
        scannedCounts.writeTo(writer);
        erasedCounts.writeTo(writer);
        missingCounts.writeTo(writer);
        writer.writeList(getEventCounts().entrySet(), count -> writer.writeSigned(count.getKey()).writeUnsigned(count.getValue()));
        writer.writeList(plan.refreshPlan().stream().toList(), writer::writeBytes);
        writer.writeUnsigned(plan.shardCount()).writeUnsigned(entryCount).writeUnsigned(erasedUserCount);
        writer.writeUnsigned(activityRowCount).writeUnsigned(eventRowCount).writeUnsigned(idRowCount).writeSigned(shardNewestSecond);
        writer.writeBytes(eventSummary.serialize());
        return ChecksummedBytes.appendChecksum(writer);
    }

    void addEntries(EventColumns entries)
    {
        int[] days = entries.getColumn(EventField.DAY);
        int[] flags = entries.getColumn(EventField.FLAGS);
        int[] rowCounts = entries.getColumn(EventField.ROW_COUNT);
        for (int row = 0; row < entries.size(); row++) {
            // a migrated entry stands for at least one row
            addEvents(days[row], (flags[row] & EventEntry.MIGRATED) != 0 ? 1 : rowCounts[row]);
        }
    }

    void addRow(ChunkRow row)
    {
        if (row instanceof ChunkRow.Activity) {
            activityRowCount++;
        }
        else if (row instanceof ChunkRow.Events) {
            eventRowCount++;
        }
        else {
            idRowCount++;
        }
    }

    void setErasedUserCount(long count)
    {
        erasedUserCount = count;
    }

    long getErasedUserCount()
    {
        return erasedUserCount;
    }

    PartitionCounts getScannedCounts()
    {
        return scannedCounts;
    }

    PartitionCounts getErasedCounts()
    {
        return erasedCounts;
    }

    PartitionCounts getMissingCounts()
    {
        return missingCounts;
    }

    SortedMap<Long, Long> getEventCounts()
    {
        SortedMap<Long, Long> counts = new TreeMap<>();
        for (LongLongCursor count : eventCounts) {
            counts.put(count.key, count.value);
        }
        return counts;
    }

    Optional<byte[]> getRefreshPlan()
    {
        return refreshPlan;
    }

    int getShardCount()
    {
        return shardCount;
    }

    long getMaxShardEntryCount()
    {
        return maxShardEntryCount;
    }

    private static long readNewestSecond(ByteReader reader)
    {
        long second = reader.readSigned();
        if (second != MaxEventTimes.NONE) {
            FORMAT.checkRange(reader, "newest day", BucketUnit.DAY.toBucket(second), Integer.MIN_VALUE, Integer.MAX_VALUE);
        }
        return second;
    }

    private void addEvents(long day, long count)
    {
        eventCounts.addTo(day, count);
        if (eventCounts.size() > PartitionCounts.MAX_PARTITIONS) {
            throw limitExceeded("event_time has more than %s different days. Check its unit".formatted(formatNumber(PartitionCounts.MAX_PARTITIONS)));
        }
    }
}
