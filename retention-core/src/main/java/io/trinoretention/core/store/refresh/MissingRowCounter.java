package io.trinoretention.core.store.refresh;

import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.store.event.PartitionCounts;

import java.util.List;

/**
 * Counts the stored rows of some partitions that the source no longer has, user by user. Late rows of other users cannot hide those.
 */
final class MissingRowCounter
{
    private final LongHashSet partitionIds = new LongHashSet();
    // The stored rows less the scanned ones. A key has the user in its high half, and the partition in its low half.
    private final LongLongHashMap differences = new LongLongHashMap();

    MissingRowCounter(List<Long> partitionIds)
    {
        partitionIds.forEach(this.partitionIds::add);
    }

    /**
     * Adds a stored entry that the refresh drops.
     */
    void addStoredRows(int user, int partitionId, int rowCount)
    {
        if (partitionIds.contains(partitionId)) {
            differences.addTo(toKey(user, partitionId), rowCount);
        }
    }

    /**
     * @param entries which have only scanned rows in these partitions
     */
    void countMissingRows(EventColumns entries, PartitionCounts missingCounts)
    {
        if (differences.isEmpty()) {
            return;
        }
        for (int row = 0; row < entries.size(); row++) {
            int partitionId = EventEntry.toPartitionId(entries.getColumn(EventField.DAY)[row], entries.getColumn(EventField.PARTITION_TAG)[row]);
            if (partitionIds.contains(partitionId)) {
                differences.addTo(toKey(entries.getColumn(EventField.USER)[row], partitionId), -entries.getColumn(EventField.ROW_COUNT)[row]);
            }
        }
        for (LongLongCursor difference : differences) {
            if (difference.value > 0) {
                int partitionId = (int) difference.key;
                missingCounts.addRows(partitionId, difference.value, 0, 0);
            }
        }
    }

    private static long toKey(int user, int partitionId)
    {
        return (long) user << Integer.SIZE | Integer.toUnsignedLong(partitionId);
    }
}
