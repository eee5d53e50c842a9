package io.trinoretention.core.store.refresh;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongHashSet;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserIdList;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserMerger;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.store.event.EntryBatchReader;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.core.store.event.EventTable;
import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.event.UserDictionary;
import io.trinoretention.core.time.BucketUnit;

import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

import static java.util.Comparator.naturalOrder;

/**
 * Decodes one shard's stored rows and scanned batches into a table, without the entries that the plan drops.
 */
final class ShardLoader
{
    // A migrated day has no time, unless it is the user's first, so it must not win against a time that is known
    private static final int UNKNOWN_SECOND_OF_DAY = BucketUnit.SECONDS_PER_DAY - 1;
    private static final int USER_OF_OTHER_SHARD = -1;
    private static final int ERASED_USER = -2;

    private final ShardPlan plan;
    private final RefreshSettings settings;
    private final ShardReport report;
    private final EventTable table;
    private final EventNameDictionary names;
    private final EntryBatchReader batchReader;
    private final LongPredicate isScanned;
    private final LongHashSet replacedPartitions;
    private final long firstReplacedPartition;
    private final LongHashSet migratedDays;
    private final MissingRowCounter missingRows;
    private final UserDictionary erasedUsers = new UserDictionary();
    private final UserDictionary foundErasedUsers = new UserDictionary();

    private final EventEntry entry = new EventEntry();
    private final UserKey key = new UserKey();

    ShardLoader(ShardPlan plan, RefreshSettings settings, EventTable table, EventNameDictionary names, ShardReport report)
    {
        this.plan = plan;
        this.settings = settings;
        this.report = report;
        this.table = table;
        this.names = names;
        this.batchReader = new EntryBatchReader(table, names, report.getScannedCounts());
        this.isScanned = plan.scannedPartitions().<LongPredicate>map(partitions -> toLongSet(partitions)::contains).orElse(partitionId -> true);
        this.replacedPartitions = toLongSet(plan.replacedPartitions());
        this.firstReplacedPartition = plan.replacedPartitions().stream().min(naturalOrder()).orElse(Long.MAX_VALUE);
        this.missingRows = new MissingRowCounter(plan.comparedPartitions());
        this.migratedDays = toLongSet(plan.migratedDays());
        plan.erasedUsers().map(UserSetValue::createCursor).ifPresent(cursor -> {
            while (cursor.next()) {
                erasedUsers.getOrAddUser(cursor.getKeyHigh(), cursor.getKeyLow());
            }
        });
    }

    void loadBatch(byte[] batch, int segment)
    {
        batchReader.readBatch(batch, segment, settings.hasEventNames() ? EventEntry.NAMED : 0, isScanned);
    }

    /**
     * Loads all rows of one stored chunk. If the shard count has grown, the chunk also has users of other shards.
     */
    void loadChunk(List<ChunkRow> rows)
    {
        List<UserSetValue> userValues = rows.stream()
                .flatMap(row -> row instanceof ChunkRow.Activity activity ? activity.streamUserValues() : Stream.empty())
                .toList();
        IntArrayList users = new IntArrayList();
        UserMerger merger = new UserMerger(userValues);
        while (merger.next()) {
            UserCursor cursor = merger.getCursor(0);
            users.add(addUser(cursor.getKeyHigh(), cursor.getKeyLow()));
        }
        for (ChunkRow row : rows) {
            if (row instanceof ChunkRow.Events events) {
                loadEvents(events, users);
            }
            else if (row instanceof ChunkRow.Ids ids && settings.keepsIds()) {
                UserIdList.forEachId(ids.list(), this::loadId);
            }
        }
    }

    /**
     * Loads values of release 0.2.0, or imported ones.
     */
    void loadReleasedValues(ChunkRow.Activity row)
    {
        int startFlags = settings.hasFlagColumns() ? EventEntry.START : EventEntry.START | EventEntry.RETURN;
        row.starts().ifPresent(value -> loadReleasedActivity(value, row.segment(), startFlags));
        row.returns().ifPresent(value -> loadReleasedActivity(value, row.segment(), EventEntry.RETURN));
        row.amounts().ifPresent(value -> loadReleasedAmounts(value, row.segment()));
    }

    void loadId(byte[] id)
    {
        UserIdList.computeKey(settings.idKind(), id, key);
        int user = addUser(key.getHigh(), key.getLow());
        if (user >= 0) {
            table.getUsers().setId(user, id);
        }
    }

    void finish()
    {
        missingRows.countMissingRows(table.getEntries(), report.getMissingCounts());
    }

    private void loadEvents(ChunkRow.Events row, IntArrayList users)
    {
        EventListReader list = new EventListReader(row.list());
        list.checkChunkUserCount(users.size());
        int firstRow = table.addList(list, row.segment(), row.name().map(names::getOrAddName).orElse(EventNameDictionary.NULL_NAME));
        EventColumns entries = table.getEntries();
        int[] rowUsers = entries.getColumn(EventField.USER);
        int[] days = entries.getColumn(EventField.DAY);
        int[] partitionTags = entries.getColumn(EventField.PARTITION_TAG);
        int[] flags = entries.getColumn(EventField.FLAGS);
        int[] rowCounts = entries.getColumn(EventField.ROW_COUNT);
        int[] keptRows = new int[list.getEntryCount()];
        int keptCount = 0;
        for (int entryRow = firstRow; entryRow < entries.size(); entryRow++) {
            int user = users.get(rowUsers[entryRow]);
            int partitionId = EventEntry.toPartitionId(days[entryRow], partitionTags[entryRow]);
            rowUsers[entryRow] = user;
            if (user >= 0 && isKept(days[entryRow], partitionId, flags[entryRow])) {
                keptRows[keptCount++] = entryRow;
            }
            else if (user >= 0) {
                missingRows.addStoredRows(user, partitionId, rowCounts[entryRow]);
            }
            else if (user == ERASED_USER && rowCounts[entryRow] > 0) {
                report.getErasedCounts().addRows(partitionId, rowCounts[entryRow], 0, 0);
            }
        }
        if (keptCount < keptRows.length) {
            entries.selectRows(firstRow, keptRows, keptCount);
        }
    }

    private void loadReleasedActivity(UserSetValue value, int segment, int roleFlags)
    {
        checkType(value, ValueContent.ACTIVITY);
        TimeBucketSet days = new TimeBucketSet();
        entry.getAmount().clear();
        UserCursor cursor = value.createCursor();
        while (cursor.next()) {
            int user = addUser(cursor.getKeyHigh(), cursor.getKeyLow());
            if (user < 0) {
                continue;
            }
            days.clear();
            cursor.addBucketsTo(days, BucketUnit.DAY);
            int dayCount = days.sortUpTo(Long.MAX_VALUE);
            for (int index = 0; index < dayCount; index++) {
                int day = (int) days.get(index);
                int secondOfDay = index == 0 ? Math.floorMod(cursor.getFirstSecond(), BucketUnit.SECONDS_PER_DAY) : UNKNOWN_SECOND_OF_DAY;
                entry.set(day, secondOfDay, (int) PartitionIds.toId(day, false), roleFlags | EventEntry.MIGRATED, 0);
                addReleasedEntry(user, segment, entry);
            }
        }
    }

    // Amounts of that release do know their partition: the tag is twice its distance, plus 1 if it had expired
    private void loadReleasedAmounts(UserSetValue value, int segment)
    {
        checkType(value, ValueContent.AMOUNTS);
        AmountList amounts = new AmountList();
        UserCursor cursor = value.createCursor();
        while (cursor.next()) {
            int user = addUser(cursor.getKeyHigh(), cursor.getKeyLow());
            amounts.clear();
            cursor.addAmountsTo(amounts, BucketUnit.DAY, Long.MAX_VALUE);
            for (int index = 0; index < amounts.size() && user >= 0; index++) {
                long day = BucketUnit.DAY.toBucket(amounts.getSecond(index));
                entry.set((int) day, UNKNOWN_SECOND_OF_DAY, (int) (2 * day + (amounts.getPartitionTag(index) >> 1)), 0, 0);
                entry.getAmount().set(amounts.getHigh(index), amounts.getLow(index));
                addReleasedEntry(user, segment, entry);
            }
        }
    }

    private void addReleasedEntry(int user, int segment, EventEntry stored)
    {
        if (isKept(stored.getDay(), stored.getPartitionId(), stored.getFlags())) {
            table.addEntry(user, segment, EventNameDictionary.NULL_NAME, stored);
        }
    }

    private boolean isKept(int day, int partitionId, int flags)
    {
        if ((flags & EventEntry.MIGRATED) != 0) {
            return migratedDays.contains(day);
        }
        // most entries are older than every replaced partition, and need no lookup
        return partitionId < firstReplacedPartition || !replacedPartitions.contains(partitionId);
    }

    // Returns the user's index in the table, or a negative number if their entries are dropped
    private int addUser(long keyHigh, long keyLow)
    {
        if (UserKey.computeShard(keyHigh, plan.shardCount()) != plan.shard()) {
            return USER_OF_OTHER_SHARD;
        }
        if (erasedUsers.contains(keyHigh, keyLow)) {
            foundErasedUsers.getOrAddUser(keyHigh, keyLow);
            report.setErasedUserCount(foundErasedUsers.size());
            return ERASED_USER;
        }
        return table.getUsers().getOrAddUser(keyHigh, keyLow);
    }

    private void checkType(UserSetValue value, ValueContent expectedContent)
    {
        value.getType().content().checkEquals(expectedContent, "The store");
        value.getType().idKind().checkEquals(settings.idKind());
    }

    private static LongHashSet toLongSet(List<Long> numbers)
    {
        LongHashSet set = new LongHashSet(numbers.size());
        numbers.forEach(set::add);
        return set;
    }
}
