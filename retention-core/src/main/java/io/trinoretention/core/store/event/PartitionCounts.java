package io.trinoretention.core.store.event;

import com.carrotsearch.hppc.LongObjectHashMap;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

import java.util.Arrays;
import java.util.List;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static io.trinoretention.core.SqlText.formatNumber;

/**
 * What a scan of the source found in each partition. Counts of disjoint rows add up.
 */
public final class PartitionCounts
{
    public static final int MAX_PARTITIONS = 100_000;

    private static final int ENTRY_BYTES = 80;
    private static final int ROW_COUNT = 0;
    private static final int SKIPPED_ROW_COUNT = 1;
    private static final int FILE_CHECKSUM = 2;

    private final LongObjectHashMap<long[]> counters = new LongObjectHashMap<>(0);
    private int dateFormats;

    // Consecutive rows are mostly of one partition
    private long currentPartitionId = Long.MIN_VALUE;
    private long[] currentCounters = {};

    /**
     * Returns the hash of a data file, given any number that changes when the file is replaced.
     */
    public static long hashFile(long fileVersion)
    {
        return UserKey.mixBits(fileVersion);
    }

    public void addRows(long partitionId, long rowCount, long skippedRowCount, long fileHash)
    {
        add(partitionId, rowCount, skippedRowCount, rowCount * fileHash);
    }

    /**
     * Records the formats of text partition values.
     *
     * @param formats bits of {@link DateTextFormat}: how the partition column spells its days
     */
    public void addDateFormats(int formats)
    {
        dateFormats |= formats;
    }

    public void mergeFrom(ByteReader reader)
    {
        addDateFormats(reader.readBoundedInt(Integer.MAX_VALUE));
        for (int remaining = reader.readBoundedInt(MAX_PARTITIONS); remaining > 0; remaining--) {
            add(reader.readSigned(), reader.readUnsigned(), reader.readUnsigned(), reader.readSigned());
        }
    }

    public ByteWriter writeTo(ByteWriter writer)
    {
        writer.writeUnsigned(dateFormats).writeUnsigned(counters.size());
        for (long partitionId : getPartitionIds()) {
            long[] values = counters.get(partitionId);
            writer.writeSigned(partitionId).writeUnsigned(values[ROW_COUNT]).writeUnsigned(values[SKIPPED_ROW_COUNT]).writeSigned(values[FILE_CHECKSUM]);
        }
        return writer;
    }

    public List<Long> getPartitionIds()
    {
        return Arrays.stream(counters.keys().toArray()).sorted().boxed().toList();
    }

    public long getRowCount(long partitionId)
    {
        return getCounter(partitionId, ROW_COUNT);
    }

    public long getSkippedRowCount(long partitionId)
    {
        return getCounter(partitionId, SKIPPED_ROW_COUNT);
    }

    /**
     * Returns the sum of each row's file hash. It changes when a row is updated, since that writes a file.
     */
    public long getFileChecksum(long partitionId)
    {
        return getCounter(partitionId, FILE_CHECKSUM);
    }

    public int getDateFormats()
    {
        return dateFormats;
    }

    public boolean isEmpty()
    {
        return counters.isEmpty();
    }

    public long getRetainedSizeInBytes()
    {
        return (long) counters.size() * ENTRY_BYTES;
    }

    private void add(long partitionId, long rowCount, long skippedRowCount, long fileChecksum)
    {
        if (partitionId != currentPartitionId || counters.isEmpty()) {
            selectPartition(partitionId);
        }
        currentCounters[ROW_COUNT] += rowCount;
        currentCounters[SKIPPED_ROW_COUNT] += skippedRowCount;
        currentCounters[FILE_CHECKSUM] += fileChecksum;
    }

    private void selectPartition(long partitionId)
    {
        currentCounters = counters.get(PartitionIds.checkId(partitionId));
        currentPartitionId = partitionId;
        if (currentCounters == null) {
            if (counters.size() == MAX_PARTITIONS) {
                throw limitExceeded("The source has more than %s partition days. Check partition_column and event_time"
                        .formatted(formatNumber(MAX_PARTITIONS)));
            }
            currentCounters = new long[3];
            counters.put(partitionId, currentCounters);
        }
    }

    private long getCounter(long partitionId, int index)
    {
        long[] values = counters.get(partitionId);
        return values == null ? 0 : values[index];
    }
}
