package io.trinoretention.core.store.ledger;

import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.store.event.PartitionIds;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Reads the ledger of release 0.2.0, in which a partition could have both live and expired rows. Such a partition is archived whole.
 */
final class LedgerV1Reader
{
    private static final long MIN_UNKNOWN_COUNT = 1L << 59;

    private record Rows(long count, long skippedCount, Set<Long> days) {}

    private LedgerV1Reader() {}

    static Ledger read(ByteReader reader)
    {
        Optional<Instant> refreshedAt = Ledger.readOptionalInstant(reader);
        Optional<Instant> rebuiltAt = Ledger.readOptionalInstant(reader);
        SortedMap<Long, LedgerPartition> partitions = new TreeMap<>();
        while (reader.hasRemaining()) {
            long partitionId = PartitionIds.checkId(reader.readSigned());
            Rows live = readRows(reader);
            Rows expired = readRows(reader);
            // the count before the last loss, from which that release guessed
            reader.readUnsigned();
            if (live.count() != 0 || expired.count() != 0) {
                partitions.put(partitionId, toPartition(live, expired));
            }
        }
        return new Ledger(Optional.empty(), partitions, estimateEventCounts(partitions), Ledger.NO_EXPIRY, 0, refreshedAt, rebuiltAt, List.of(), List.of());
    }

    private static Rows readRows(ByteReader reader)
    {
        return new Rows(reader.readUnsigned(), reader.readUnsigned(), Ledger.readDays(reader));
    }

    private static LedgerPartition toPartition(Rows live, Rows expired)
    {
        long rowCount = live.count() + expired.count();
        Set<Long> days = new HashSet<>(live.days());
        days.addAll(expired.days());
        return new LedgerPartition(
                rowCount >= MIN_UNKNOWN_COUNT ? LedgerPartition.UNKNOWN : rowCount,
                live.skippedCount() + expired.skippedCount(),
                live.count(),
                0,
                expired.count() > 0,
                days);
    }

    // That release counted rows by partition, and recorded only which event days each has
    private static SortedMap<Long, Long> estimateEventCounts(Map<Long, LedgerPartition> partitions)
    {
        SortedMap<Long, Long> counts = new TreeMap<>();
        partitions.forEach((partitionId, partition) -> partition.migratedDays().forEach(day -> {
            long count = day == PartitionIds.getDay(partitionId) ? partition.rowCount() - partition.skippedRowCount() : 1;
            counts.merge(day, Math.max(count, 1), Long::sum);
        }));
        return counts;
    }
}
