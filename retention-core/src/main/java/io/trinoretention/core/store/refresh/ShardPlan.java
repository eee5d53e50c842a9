package io.trinoretention.core.store.refresh;

import io.trinoretention.core.format.StoredFormat;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.plan.PartitionChange;
import io.trinoretention.core.store.plan.RefreshPlan;
import io.trinoretention.core.store.plan.RefreshRequest;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static io.trinoretention.core.SqlText.formatNumber;

/**
 * The part of a plan that one shard needs.
 *
 * @param scannedPartitions the partitions whose scanned rows are added, or empty if all are
 * @param replacedPartitions the partitions whose stored entries are dropped
 * @param comparedPartitions those of them in which no user may lose rows
 * @param migratedDays the days on which activity of an earlier release is kept, since a partition that is not read again has events then
 * @param archivedPartitions the partitions that are archived after this refresh
 * @param erasedUsers those of this shard
 * @param refreshPlan the whole plan, which one shard forwards to the ledger's update
 */
public record ShardPlan(
        int shard,
        int shardCount,
        Optional<List<Long>> scannedPartitions,
        List<Long> replacedPartitions,
        List<Long> comparedPartitions,
        List<Long> migratedDays,
        List<Long> archivedPartitions,
        Optional<UserSetValue> erasedUsers,
        Optional<byte[]> refreshPlan)
{
    private static final StoredFormat FORMAT = new StoredFormat("shard plan", "RSPL", 1);
    private static final long MAX_TOTAL_BYTES = 64 << 20;

    /**
     * Returns the serialized plan of each shard.
     */
    public static List<byte[]> split(RefreshPlan plan, long requestedShardCount)
    {
        int shardCount = LedgerUpdate.checkShardCount(requestedShardCount);
        RefreshRequest request = plan.getScope().request();
        List<PartitionChange> changes = plan.getChanges();

        // what all shards share is serialized once
        ByteWriter common = new ByteWriter().writeUnsigned(shardCount).writeBoolean(request.kind() == RefreshKind.FIRST_LOAD);
        writeDeltas(changes.stream().filter(plan::isScanned).map(PartitionChange::partitionId), common);
        writeDeltas(changes.stream().filter(change -> change.action() == PartitionChange.Action.REPLACE).map(PartitionChange::partitionId), common);
        writeDeltas(changes.stream().filter(plan::mayHidePurge).map(PartitionChange::partitionId), common);
        writeDeltas(findMigratedDays(changes), common);
        writeDeltas(changes.stream().filter(PartitionChange::isArchived).map(PartitionChange::partitionId), common);
        if ((long) common.size() * shardCount > MAX_TOTAL_BYTES) {
            throw limitExceeded("The source has too many partitions (%s) for %s shards. Check partition_column and event_time"
                    .formatted(formatNumber(changes.size()), formatNumber(shardCount)));
        }

        byte[] commonBytes = common.toByteArray();
        Map<Long, UserSetValue> erasedByShard = request.erasedUsers().map(users -> users.splitByShard(shardCount)).orElseGet(TreeMap::new);
        List<byte[]> plans = new ArrayList<>();
        for (long shard = 0; shard < shardCount; shard++) {
            ByteWriter writer = FORMAT.createWriter().writeUnsigned(shard);
            writer.appendBytes(commonBytes, 0, commonBytes.length);
            writer.writeList(Stream.ofNullable(erasedByShard.get(shard)).toList(), users -> writer.writeBytes(users.getBytes()));
            writer.writeList(shard == 0 ? List.of(plan.serialize()) : List.<byte[]>of(), writer::writeBytes);
            plans.add(ChecksummedBytes.appendChecksum(writer));
        }
        return plans;
    }

    public static ShardPlan deserialize(byte[] bytes)
    {
        ByteReader reader = FORMAT.open(bytes).reader();
        int shard = reader.readBoundedInt(LedgerUpdate.MAX_SHARDS - 1);
        int shardCount = LedgerUpdate.checkShardCount(reader.readUnsigned());
        boolean scansAll = reader.readBoolean();
        return new ShardPlan(
                shard,
                shardCount,
                Optional.of(readDeltas(reader)).filter(partitions -> !scansAll),
                readDeltas(reader),
                readDeltas(reader),
                readDeltas(reader),
                readDeltas(reader),
                reader.readList(item -> UserSetValue.parse(item.readBytes())).stream().findFirst(),
                reader.readList(ByteReader::readBytes).stream().findFirst());
    }

    private static Stream<Long> findMigratedDays(List<PartitionChange> changes)
    {
        return changes.stream()
                .filter(change -> change.action() != PartitionChange.Action.REPLACE)
                .flatMap(change -> change.stored().stream())
                .flatMap(partition -> partition.migratedDays().stream())
                .distinct()
                .sorted();
    }

    private static void writeDeltas(Stream<Long> risingNumbers, ByteWriter writer)
    {
        List<Long> numbers = risingNumbers.toList();
        writer.writeUnsigned(numbers.size());
        long previous = 0;
        for (long number : numbers) {
            writer.writeSigned(number - previous);
            previous = number;
        }
    }

    private static List<Long> readDeltas(ByteReader reader)
    {
        List<Long> numbers = new ArrayList<>();
        long number = 0;
        for (int remaining = reader.readBoundedInt(Integer.MAX_VALUE); remaining > 0; remaining--) {
            number += reader.readSigned();
            numbers.add(number);
        }
        return numbers;
    }
}
