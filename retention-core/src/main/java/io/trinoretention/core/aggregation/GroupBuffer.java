package io.trinoretention.core.aggregation;

import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/**
 * The accumulated state of one group. Each compaction step removes duplicates and reduces its size:
 * <pre>
 * batches -> one batch -> one value
 * </pre>
 * New input is compacted once its size is proportional to the compacted size, so total time is linear and memory scales with users, not events.
 */
final class GroupBuffer
{
    // This object, its lists and its type
    private static final int INSTANCE_BYTES = 152;
    private static final int BATCH_OVERHEAD_BYTES = 24;
    private static final int PENDING_BYTES_PER_USER = 32;
    // An entry can take zero bytes in a batch, but not in the deduplicator
    private static final int MIN_BYTES_PER_ENTRY = 4;
    private static final int MAX_ENTRIES = 128 * 1024;
    // Batches need no sorting, so they are preferred while they are nearly as small as a value
    private static final int MAX_ACTIVITY_BYTES_PER_USER = 38;
    private static final int MAX_AMOUNT_BYTES_PER_USER = 72;
    // Writing a value also combines duplicates, which for few entries costs less than hashing them first
    private static final int MAX_SORTED_ENTRIES_PER_USER = 6;

    private final List<byte[]> batches = new ArrayList<>(0);
    private final List<UserSetValue> values = new ArrayList<>(0);
    private final float compactionThresholdFactor;
    private ValueType type;
    private long sizeInBytes;
    private int entryCount;
    // The result of the last compaction, or else the first value
    private long compactedBytes;
    private int compactedEntryCount;
    private int compactedUserCount;

    /**
     * @param compactionThresholdFactor a factor near 1 that staggers compactions, so that groups do not reach their peak size together
     */
    GroupBuffer(ValueType type, float compactionThresholdFactor)
    {
        checkArgument(compactionThresholdFactor > 0, "compactionThresholdFactor is not positive");
        this.type = requireNonNull(type, "type is null");
        this.compactionThresholdFactor = compactionThresholdFactor;
    }

    void addBatch(byte[] batch)
    {
        type = type.merge(EventBatch.readType(batch));
        batches.add(batch);
        sizeInBytes += BATCH_OVERHEAD_BYTES + batch.length;
        entryCount += EventBatch.readEntryCount(batch);
    }

    void addValue(UserSetValue value)
    {
        type = type.merge(value.getType());
        if (values.isEmpty()) {
            compactedBytes += value.getRetainedSizeInBytes();
            compactedUserCount = Math.max(compactedUserCount, value.getUserCount());
        }
        values.add(value);
        sizeInBytes += value.getRetainedSizeInBytes();
    }

    void compactIfNeeded(int minBytes, ValueCompactor compactor)
    {
        long thresholdBytes = Math.max(minBytes, Math.max((long) compactedUserCount * PENDING_BYTES_PER_USER, compactedBytes / 2));
        long pendingBytes = Math.max(sizeInBytes - compactedBytes, (long) (entryCount - compactedEntryCount) * MIN_BYTES_PER_ENTRY);
        if (entryCount >= MAX_ENTRIES || pendingBytes >= thresholdBytes * compactionThresholdFactor) {
            compact(compactor);
        }
    }

    Optional<UserSetValue> buildValue(ValueCompactor compactor)
    {
        if (!batches.isEmpty() || values.size() > 1) {
            EventDeduplicator deduplicator = compactor.loadBatches(type, batches, entryCount);
            if (entryCount > (long) compactedUserCount * MAX_SORTED_ENTRIES_PER_USER) {
                deduplicator.deduplicate();
            }
            compactToValue(compactor);
        }
        return values.stream().findFirst();
    }

    /**
     * Returns a single batch if the group has no value yet, which defers sorting to the final aggregation.
     */
    Optional<byte[]> serializePartial(ValueCompactor compactor)
    {
        if (!values.isEmpty() || batches.isEmpty()) {
            return buildValue(compactor).map(UserSetValue::getBytes);
        }
        if (batches.size() == 1) {
            return Optional.of(batches.get(0));
        }
        return Optional.of(EventBatch.pack(compactor.deduplicateBatches(type, batches, entryCount)));
    }

    long getRetainedSizeInBytes()
    {
        return INSTANCE_BYTES + sizeInBytes;
    }

    private void compact(ValueCompactor compactor)
    {
        EventDeduplicator deduplicator = compactor.loadBatches(type, batches, entryCount);
        boolean isActivity = type.content() == ValueContent.ACTIVITY;
        // a group that has a value is compacted to a value
        int userCount = values.isEmpty() ? deduplicator.estimateUserCount() : 0;
        long maxBatchBytes = (long) userCount * (isActivity ? MAX_ACTIVITY_BYTES_PER_USER : MAX_AMOUNT_BYTES_PER_USER);
        if (sizeInBytes <= maxBatchBytes && entryCount <= MAX_ENTRIES / 2) {
            markCompacted(userCount);
            return;
        }
        deduplicator.deduplicate();
        if (values.isEmpty() && isActivity && deduplicator.size <= MAX_ENTRIES / 2) {
            byte[] batch = EventBatch.pack(deduplicator);
            if (batch.length <= maxBatchBytes) {
                clear();
                addBatch(batch);
                markCompacted(userCount);
                return;
            }
        }
        compactToValue(compactor);
    }

    private void markCompacted(int userCount)
    {
        compactedBytes = sizeInBytes;
        compactedEntryCount = entryCount;
        compactedUserCount = userCount;
    }

    private void compactToValue(ValueCompactor compactor)
    {
        Optional<UserSetValue> compacted = compactor.compactWith(values);
        clear();
        compacted.ifPresent(this::addValue);
    }

    private void clear()
    {
        batches.clear();
        values.clear();
        sizeInBytes = 0;
        entryCount = 0;
        compactedBytes = 0;
        compactedEntryCount = 0;
        compactedUserCount = 0;
    }
}
