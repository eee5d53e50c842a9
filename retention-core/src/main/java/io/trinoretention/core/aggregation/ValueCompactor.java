package io.trinoretention.core.aggregation;

import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserMerger;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.format.ValueWriter;
import io.trinoretention.core.time.BucketUnit;

import java.util.List;
import java.util.Optional;

import static java.util.Comparator.comparingLong;

/**
 * Merges values and batches into one value, in one pass over their users. It owns the scratch buffers that all groups of an aggregator share.
 */
final class ValueCompactor
{
    private final int maxBytes;
    private final EventDeduplicator deduplicator = new EventDeduplicator();
    private final KeySorter keySorter = new KeySorter();
    private final AmountList amounts = new AmountList();
    // Allocated on first use, since most partial aggregations never build a value
    private TimeBucketSet buckets;
    private ValueWriter writer;

    private BucketUnit unit;
    private boolean isActivity;
    private int[] order;
    private int nextIndex;
    private long firstSecond;

    ValueCompactor(int maxBytes)
    {
        this.maxBytes = maxBytes;
    }

    EventDeduplicator getDeduplicator()
    {
        return deduplicator;
    }

    /**
     * Loads {@code batches} into the shared deduplicator, deduplicates them, and returns it.
     */
    EventDeduplicator deduplicateBatches(ValueType type, List<byte[]> batches, int entryCount)
    {
        loadBatches(type, batches, entryCount).deduplicate();
        return deduplicator;
    }

    /**
     * Loads {@code batches}, which it may reorder, into the shared deduplicator, and returns it.
     */
    EventDeduplicator loadBatches(ValueType type, List<byte[]> batches, int entryCount)
    {
        if (type.content() == ValueContent.AMOUNTS) {
            // the sort by key is stable, so each user's amounts from daily partitions then need no sort by time
            batches.sort(comparingLong(EventBatch::readBaseSecond));
        }
        deduplicator.reset(type, entryCount);
        batches.forEach(batch -> EventBatch.unpack(batch, deduplicator));
        return deduplicator;
    }

    /**
     * Merges the deduplicator's entries with {@code values}. Returns empty if they hold only amounts that sum to zero.
     */
    Optional<UserSetValue> compactWith(List<UserSetValue> values)
    {
        prepareWriter(deduplicator.getType());
        sortEntries();
        UserMerger existingUsers = new UserMerger(values);
        while (existingUsers.next()) {
            mergeExistingUser(existingUsers);
        }
        while (nextIndex < deduplicator.size) {
            writeNewUser();
        }
        return writer.finish();
    }

    long getRetainedSizeInBytes()
    {
        long writerBytes = writer == null ? 0 : buckets.getRetainedSizeInBytes() + writer.getRetainedSizeInBytes();
        return deduplicator.getRetainedSizeInBytes() + keySorter.getRetainedSizeInBytes() + amounts.getRetainedSizeInBytes() + writerBytes;
    }

    private void prepareWriter(ValueType type)
    {
        if (writer == null || !writer.getType().equals(type)) {
            writer = new ValueWriter(type, maxBytes);
            buckets = new TimeBucketSet();
        }
        unit = type.resolution().getUnit();
        isActivity = type.content() == ValueContent.ACTIVITY;
    }

    private void sortEntries()
    {
        if (deduplicator.getType().idKind() == IdKind.NUMERIC) {
            for (int entry = 0; entry < deduplicator.size; entry++) {
                deduplicator.keyHighs[entry] = UserKey.mixBits(deduplicator.keyHighs[entry]);
            }
        }
        order = keySorter.sort(deduplicator);
        nextIndex = 0;
    }

    private void mergeExistingUser(UserMerger existingUsers)
    {
        UserCursor user = existingUsers.getCursor(0);
        while (nextIndex < deduplicator.size &&
                UserKey.isBefore(deduplicator.keyHighs[order[nextIndex]], deduplicator.keyLows[order[nextIndex]], user.getKeyHigh(), user.getKeyLow())) {
            writeNewUser();
        }
        if (existingUsers.getCursorCount() == 1 && user.getUnit() == unit && !nextEntryHasKey(user.getKeyHigh(), user.getKeyLow())) {
            writer.copyUser(user);
            return;
        }
        clearUser();
        for (int i = 0; i < existingUsers.getCursorCount(); i++) {
            UserCursor cursor = existingUsers.getCursor(i);
            if (isActivity) {
                firstSecond = Math.min(firstSecond, cursor.getFirstSecond());
                cursor.addBucketsTo(buckets, unit);
            }
            else {
                cursor.addAmountsTo(amounts, unit, Long.MAX_VALUE);
            }
        }
        addEntriesAndWrite(user.getKeyHigh(), user.getKeyLow());
    }

    private void writeNewUser()
    {
        clearUser();
        addEntriesAndWrite(deduplicator.keyHighs[order[nextIndex]], deduplicator.keyLows[order[nextIndex]]);
    }

    private void clearUser()
    {
        buckets.clear();
        amounts.clear();
        firstSecond = Long.MAX_VALUE;
    }

    private void addEntriesAndWrite(long high, long low)
    {
        for (; nextEntryHasKey(high, low); nextIndex++) {
            int entry = order[nextIndex];
            if (isActivity) {
                firstSecond = Math.min(firstSecond, deduplicator.seconds[entry]);
                buckets.addBits(unit.toBucket(deduplicator.seconds[entry]), deduplicator.bits[entry] << 1 | 1);
            }
            else {
                long second = unit.truncate(deduplicator.seconds[entry]);
                amounts.add(second, deduplicator.partitionTags[entry], deduplicator.sumHighs[entry], deduplicator.bits[entry]);
            }
        }
        if (isActivity) {
            writer.writeActivity(high, low, firstSecond, buckets);
        }
        else {
            writer.writeAmounts(high, low, amounts);
        }
    }

    private boolean nextEntryHasKey(long high, long low)
    {
        return nextIndex < deduplicator.size && deduplicator.keyHighs[order[nextIndex]] == high && deduplicator.keyLows[order[nextIndex]] == low;
    }
}
