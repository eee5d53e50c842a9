package io.trinoretention.core.format;

import io.trinoretention.core.io.LittleEndianBytes;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.MaxEventTimes;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/**
 * An immutable, valid and non-empty stored value: users in the order of their keys, each with their activity or their amounts.
 */
public final class UserSetValue
{
    /**
     * A start and a return value together must fit in the 16 MB that a fault-tolerant exchange allows a row.
     */
    public static final int MAX_STORED_BYTES = 8_000_000;

    // This object, the array's header, and a list element
    private static final int OVERHEAD_BYTES = 72;

    private final byte[] bytes;
    private final ValueType type;
    private final int userCount;
    // Long.MAX_VALUE where it is not known
    private final long lastBucket;
    private final int lastUserPosition;

    UserSetValue(byte[] bytes, ValueType type, int userCount, long lastBucket, int lastUserPosition)
    {
        checkArgument(userCount > 0, "userCount must be positive, but is %s", userCount);
        this.bytes = requireNonNull(bytes, "bytes is null");
        this.type = requireNonNull(type, "type is null");
        this.userCount = userCount;
        this.lastBucket = lastBucket;
        this.lastUserPosition = lastUserPosition;
    }

    /**
     * Validates untrusted {@code bytes} completely, so that readers need no checks. The array is not copied, and must not be modified afterwards.
     */
    public static UserSetValue parse(byte[] bytes)
    {
        return ValueValidator.validate(bytes);
    }

    /**
     * Returns the stored form, which the caller must not modify.
     */
    public byte[] getBytes()
    {
        return bytes;
    }

    public ValueType getType()
    {
        return type;
    }

    public int getUserCount()
    {
        return userCount;
    }

    public long getRetainedSizeInBytes()
    {
        return OVERHEAD_BYTES + (long) bytes.length;
    }

    public UserCursor createCursor()
    {
        return new UserCursor(bytes, type, 0);
    }

    /**
     * Returns the high half of the smallest key.
     */
    public long getMinKeyHigh()
    {
        return LittleEndianBytes.getLong(bytes, ValueFormat.HEADER_BYTES);
    }

    /**
     * Returns the high half of the largest key.
     */
    public long getMaxKeyHigh()
    {
        return LittleEndianBytes.getLong(bytes, lastUserPosition);
    }

    /**
     * Returns the first second of the latest activity bucket that starts at or before {@code second}, or {@link MaxEventTimes#NONE}.
     */
    public long findMaxSecondUpTo(long second)
    {
        BucketUnit unit = type.resolution().getUnit();
        long limit = unit.toBucket(second);
        long maxBucket = lastBucket;
        if (maxBucket > limit) {
            maxBucket = Long.MIN_VALUE;
            UserCursor cursor = createCursor();
            while (maxBucket < limit && cursor.next()) {
                maxBucket = Math.max(maxBucket, cursor.findLastBucketUpTo(limit));
            }
        }
        return maxBucket == Long.MIN_VALUE ? MaxEventTimes.NONE : unit.getFirstSecond(maxBucket);
    }

    /**
     * Returns false only if no bucket starts after {@code second}. It takes constant time.
     */
    public boolean mayHaveBucketAfter(long second)
    {
        return lastBucket > type.resolution().getUnit().toBucket(second);
    }

    /**
     * Returns this value without the users of {@code erased}, or empty if no user remains.
     */
    public Optional<UserSetValue> removeUsers(UserSetValue erased)
    {
        return filterUsers(erased, false);
    }

    /**
     * Returns this value with only the users of {@code retained}, or empty if it has none of them.
     */
    public Optional<UserSetValue> retainUsers(UserSetValue retained)
    {
        return filterUsers(retained, true);
    }

    private Optional<UserSetValue> filterUsers(UserSetValue other, boolean keepsCommonUsers)
    {
        ValueWriter writer = new ValueWriter(type, bytes.length);
        UserMerger merger = new UserMerger(List.of(this, other));
        while (merger.next()) {
            boolean isCommon = merger.getCursorCount() == 2;
            UserCursor cursor = merger.getCursor(isCommon && merger.getCursor(0).getValueIndex() != 0 ? 1 : 0);
            if (cursor.getValueIndex() == 0 && isCommon == keepsCommonUsers) {
                writer.copyUser(cursor);
            }
        }
        return writer.finish();
    }

    /**
     * Returns one value for each non-empty shard, by shard number.
     */
    public SortedMap<Long, UserSetValue> splitByShard(int shardCount)
    {
        SortedMap<Long, UserSetValue> valuesByShard = new TreeMap<>();
        long firstShard = UserKey.computeShard(getMinKeyHigh(), shardCount);
        if (firstShard == UserKey.computeShard(getMaxKeyHigh(), shardCount)) {
            valuesByShard.put(firstShard, this);
            return valuesByShard;
        }
        ValueWriter writer = new ValueWriter(type, bytes.length);
        UserCursor cursor = createCursor();
        while (cursor.next()) {
            writer.copyUser(cursor);
            long shard = UserKey.computeShard(cursor.getKeyHigh(), shardCount);
            if (!cursor.hasNext() || UserKey.computeShard(cursor.peekKeyHigh(), shardCount) != shard) {
                valuesByShard.put(shard, writer.finish().orElseThrow());
            }
        }
        return valuesByShard;
    }
}
