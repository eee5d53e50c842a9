package io.trinoretention.core.store.ledger;

import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.store.event.DateTextFormat;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.event.PartitionIds;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a store knows about its source and its own past. {@code docs/format.md} has the layout.
 *
 * @param definition empty unless this release wrote the ledger
 * @param eventCounts the rows that are not skipped, by the day of their event
 * @param expiryDay the last refresh treated partitions up to this day as expired, or {@link #NO_EXPIRY}
 * @param dateFormats bits of {@link DateTextFormat}
 * @param refreshes the last runs, oldest first
 * @param report what the last run has to tell its operator
 */
public record Ledger(
        Optional<StoreDefinition> definition,
        SortedMap<Long, LedgerPartition> partitions,
        SortedMap<Long, Long> eventCounts,
        long expiryDay,
        int dateFormats,
        Optional<Instant> refreshedAt,
        Optional<Instant> rebuiltAt,
        List<RefreshRecord> refreshes,
        List<String> report)
{
    public static final int MAX_REFRESHES = 400;
    public static final long NO_EXPIRY = Integer.MIN_VALUE;
    public static final Ledger EMPTY = withoutHistory(Map.of(), Map.of());

    static final StoredFormat FORMAT = new StoredFormat("ledger", "RLDG", 2);

    // The range of Trino's timestamp with time zone
    private static final long MAX_EPOCH_MILLIS = (1L << 51) - 1;

    public Ledger
    {
        partitions = Collections.unmodifiableSortedMap(new TreeMap<>(partitions));
        eventCounts = Collections.unmodifiableSortedMap(new TreeMap<>(eventCounts));
        refreshes = List.copyOf(refreshes);
        report = List.copyOf(report);
    }

    /**
     * Returns the ledger that stands for a source without a store.
     */
    public static Ledger describeSource(PartitionCounts counts, Map<Long, Long> eventCounts)
    {
        Map<Long, LedgerPartition> partitions = new HashMap<>();
        for (long partitionId : counts.getPartitionIds()) {
            long rowCount = counts.getRowCount(partitionId);
            partitions.put(partitionId, new LedgerPartition(rowCount, counts.getSkippedRowCount(partitionId), rowCount, 0, false, Set.of()));
        }
        return withoutHistory(partitions, eventCounts);
    }

    /**
     * Returns the ledger of imported activity, which has an unknown number of events on the day of each partition.
     */
    public static Ledger describeImport(List<Long> partitionIds)
    {
        Map<Long, LedgerPartition> partitions = new HashMap<>();
        for (long partitionId : partitionIds) {
            Set<Long> days = Set.of(PartitionIds.getDay(partitionId));
            partitions.put(partitionId, new LedgerPartition(LedgerPartition.UNKNOWN, 0, 0, 0, false, days));
        }
        return withoutHistory(partitions, Map.of());
    }

    public static Ledger deserialize(byte[] bytes)
    {
        StoredFormat.Content content = FORMAT.open(bytes);
        ByteReader reader = content.reader();
        if (content.version() == 1) {
            return LedgerV1Reader.read(reader);
        }
        Optional<StoreDefinition> definition = reader.readList(StoreDefinition::read).stream().findFirst();
        SortedMap<Long, LedgerPartition> partitions = new TreeMap<>();
        for (int remaining = reader.readBoundedInt(2 * PartitionCounts.MAX_PARTITIONS); remaining > 0; remaining--) {
            partitions.put(PartitionIds.checkId(reader.readSigned()), readPartition(reader));
        }
        SortedMap<Long, Long> eventCounts = new TreeMap<>();
        for (long day : readDays(reader)) {
            eventCounts.put(day, reader.readUnsigned());
        }
        return new Ledger(
                definition,
                partitions,
                eventCounts,
                FORMAT.checkRange(reader, "expiry day", reader.readSigned(), Integer.MIN_VALUE, Integer.MAX_VALUE),
                reader.readBoundedInt(Integer.MAX_VALUE),
                readOptionalInstant(reader),
                readOptionalInstant(reader),
                reader.readList(RefreshRecord::read),
                reader.readList(ByteReader::readText));
    }

    public byte[] serialize()
    {
        ByteWriter writer = FORMAT.createWriter();
        writer.writeList(definition.stream().toList(), value -> value.writeTo(writer));
        writer.writeList(partitions.entrySet(), entry -> writePartition(entry.getValue(), writer.writeSigned(entry.getKey())));
        writeDays(eventCounts.keySet(), writer);
        eventCounts.values().forEach(writer::writeUnsigned);
        writer.writeSigned(expiryDay).writeUnsigned(dateFormats);
        writer.writeSigned(refreshedAt.map(Instant::toEpochMilli).orElse(0L));
        writer.writeSigned(rebuiltAt.map(Instant::toEpochMilli).orElse(0L));
        writer.writeList(refreshes, refresh -> refresh.writeTo(writer));
        writer.writeList(report, writer::writeText);
        return ChecksummedBytes.appendChecksum(writer);
    }

    /**
     * Whether history of an earlier release is still to be read again or archived.
     */
    public boolean needsMigration()
    {
        // such a store can have been erased from, but never refreshed
        boolean hasRefreshed = refreshes.stream().anyMatch(refresh -> refresh.kind() != RefreshKind.ERASE) || refreshes.size() == MAX_REFRESHES;
        return !hasRefreshed && !partitions.isEmpty();
    }

    public static Instant readInstant(ByteReader reader)
    {
        return Instant.ofEpochMilli(FORMAT.checkRange(reader, "time", reader.readSigned(), 0, MAX_EPOCH_MILLIS));
    }

    static Optional<Instant> readOptionalInstant(ByteReader reader)
    {
        return Optional.of(readInstant(reader)).filter(instant -> !instant.equals(Instant.EPOCH));
    }

    static SortedSet<Long> readDays(ByteReader reader)
    {
        SortedSet<Long> days = new TreeSet<>();
        long day = 0;
        for (int remaining = reader.readBoundedInt(2 * PartitionCounts.MAX_PARTITIONS); remaining > 0; remaining--) {
            day = FORMAT.checkRange(reader, "day", day + reader.readSigned(), Integer.MIN_VALUE, Integer.MAX_VALUE);
            days.add(day);
        }
        return days;
    }

    private static Ledger withoutHistory(Map<Long, LedgerPartition> partitions, Map<Long, Long> eventCounts)
    {
        Optional<Instant> never = Optional.empty();
        return new Ledger(Optional.empty(), new TreeMap<>(partitions), new TreeMap<>(eventCounts), NO_EXPIRY, 0, never, never, List.of(), List.of());
    }

    private static void writeDays(Set<Long> days, ByteWriter writer)
    {
        writer.writeUnsigned(days.size());
        long previousDay = 0;
        for (long day : new TreeSet<>(days)) {
            writer.writeSigned(day - previousDay);
            previousDay = day;
        }
    }

    private static LedgerPartition readPartition(ByteReader reader)
    {
        return new LedgerPartition(
                reader.readSigned(),
                reader.readUnsigned(),
                reader.readSigned(),
                reader.readSigned(),
                reader.readBoolean(),
                readDays(reader));
    }

    private static void writePartition(LedgerPartition partition, ByteWriter writer)
    {
        writer.writeSigned(partition.rowCount()).writeUnsigned(partition.skippedRowCount()).writeSigned(partition.sourceRowCount());
        writer.writeSigned(partition.fileChecksum()).writeBoolean(partition.isArchived());
        writeDays(partition.migratedDays(), writer);
    }
}
