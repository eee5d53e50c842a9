package io.trinoretention.core.format;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.LittleEndianBytes;
import io.trinoretention.core.time.BucketUnit;

import java.util.Arrays;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoretention.core.RetentionException.limitExceeded;
import static java.util.Objects.requireNonNull;

/**
 * Serializes users, which must be written in key order. It can be reused after {@link #finish}.
 */
public final class ValueWriter
{
    // A bitmap this short merges faster than deltas, whatever its cardinality
    private static final int SHORT_BITMAP_BYTES = 16;

    private final ValueType type;
    private final BucketUnit unit;
    private final int keySizeInBytes;
    private final int maxBytes;
    private final ByteWriter out = new ByteWriter();
    private int userCount;
    private int userStart;
    private long lastBucket;

    public ValueWriter(ValueType type, int maxBytes)
    {
        checkArgument(maxBytes > 0, "maxBytes must be positive, but is %s", maxBytes);
        this.type = requireNonNull(type, "type is null");
        this.unit = type.resolution().getUnit();
        this.keySizeInBytes = type.idKind().getKeySizeInBytes();
        this.maxBytes = maxBytes;
        reset();
    }

    public ValueType getType()
    {
        return type;
    }

    /**
     * Copies a user from a value of the same type.
     */
    public void copyUser(UserCursor user)
    {
        startUser();
        user.copyUserTo(out);
        lastBucket = Math.max(lastBucket, user.getLastBucketBound());
    }

    public void writeActivity(long high, long low, long firstSecond, TimeBucketSet buckets)
    {
        int bodyStart = writeKey(high, low);
        int bitmapBytes = (buckets.getSpan() + 7) >>> 3;
        boolean useBitmap = bitmapBytes <= SHORT_BITMAP_BYTES ||
                (bitmapBytes <= ValueFormat.MAX_BITMAP_BYTES && bitmapBytes < buckets.getWindowCardinality());
        if (useBitmap) {
            writeBitmap(buckets, bitmapBytes);
        }
        else {
            writeDeltas(buckets);
        }
        writeHead(bodyStart, firstSecond, useBitmap && bitmapBytes > 0);
    }

    /**
     * Writes nothing if all sums of {@code amounts} are zero.
     */
    public void writeAmounts(long high, long low, AmountList amounts)
    {
        amounts.normalize();
        if (amounts.size() == 0) {
            return;
        }
        int bodyStart = writeKey(high, low);
        long bucket = unit.toBucket(amounts.getSecond(0));
        for (int entry = 0; entry < amounts.size(); entry++) {
            long nextBucket = unit.toBucket(amounts.getSecond(entry));
            out.writeUnsigned(nextBucket - bucket);
            out.writeSigned(amounts.getPartitionTag(entry));
            out.writeAmount(amounts.getHigh(entry), amounts.getLow(entry));
            bucket = nextBucket;
        }
        lastBucket = Math.max(lastBucket, bucket);
        writeHead(bodyStart, amounts.getSecond(0), false);
    }

    public int size()
    {
        return out.size();
    }

    /**
     * Returns the value, or empty if it has no users, and resets the writer.
     */
    public Optional<UserSetValue> finish()
    {
        if (userCount == 0) {
            return Optional.empty();
        }
        checkSize();
        byte[] bytes = Arrays.copyOf(out.ensureWritable(0), out.size() + ValueFormat.CHECKSUM_BYTES);
        ValueFormat.writeHeaderAndChecksum(bytes, type, userCount);
        UserSetValue value = new UserSetValue(bytes, type, userCount, lastBucket, userStart);
        reset();
        return Optional.of(value);
    }

    public long getRetainedSizeInBytes()
    {
        return out.getCapacity();
    }

    private void reset()
    {
        out.setSize(ValueFormat.HEADER_BYTES);
        userCount = 0;
        lastBucket = Long.MIN_VALUE;
    }

    private void startUser()
    {
        checkSize();
        userStart = out.size();
        userCount++;
    }

    // Reserves the head after the key, and returns the offset of the body
    private int writeKey(long high, long low)
    {
        startUser();
        byte[] bytes = out.ensureWritable(2 * Long.BYTES + ValueFormat.HEAD_BYTES);
        LittleEndianBytes.setLong(bytes, userStart, high);
        // the head overwrites this if keys have 8 bytes
        LittleEndianBytes.setLong(bytes, userStart + Long.BYTES, low);
        out.setSize(userStart + keySizeInBytes + ValueFormat.HEAD_BYTES);
        return out.size();
    }

    private void writeHead(int bodyStart, long firstSecond, boolean bitmap)
    {
        int length = out.size() - bodyStart;
        byte[] bytes = out.ensureWritable(Integer.BYTES);
        LittleEndianBytes.setLong(bytes, bodyStart - ValueFormat.HEAD_BYTES, ValueFormat.encodeHead(firstSecond, bitmap, length));
        if (length >= ValueFormat.LONG_LENGTH) {
            System.arraycopy(bytes, bodyStart, bytes, bodyStart + Integer.BYTES, length);
            LittleEndianBytes.setInt(bytes, bodyStart, length);
            out.setSize(out.size() + Integer.BYTES);
        }
    }

    private void writeBitmap(TimeBucketSet buckets, int length)
    {
        // whole words are written, and the next write overwrites the bytes past the length
        byte[] bytes = out.ensureWritable(length + Long.BYTES);
        long firstBucket = buckets.getLastWindowBucket() - buckets.getSpan();
        int written = 0;
        do {
            LittleEndianBytes.setLong(bytes, out.size() + written, buckets.getBitsFrom(firstBucket + 1 + written * 8L));
            written += Long.BYTES;
        }
        while (written < length);
        out.setSize(out.size() + length);
        lastBucket = Math.max(lastBucket, buckets.getLastWindowBucket());
    }

    private void writeDeltas(TimeBucketSet buckets)
    {
        int count = buckets.sortUpTo(Long.MAX_VALUE);
        for (int i = 1; i < count; i++) {
            out.writeUnsigned(buckets.get(i) - buckets.get(i - 1));
        }
        lastBucket = Math.max(lastBucket, buckets.get(count - 1));
    }

    private void checkSize()
    {
        if (out.size() > maxBytes - ValueFormat.CHECKSUM_BYTES) {
            throw sizeLimitException();
        }
    }

    private RetentionException sizeLimitException()
    {
        // keys are uniformly distributed, so the fraction of the key range that this value spans estimates the query's shard count
        byte[] bytes = out.ensureWritable(0);
        long keyRange = LittleEndianBytes.getLong(bytes, userStart) - LittleEndianBytes.getLong(bytes, ValueFormat.HEADER_BYTES);
        double keyRangeFraction = (keyRange >>> 1) * 0x1p-63;
        long estimatedShardCount = Long.highestOneBit((long) Math.min(1 / keyRangeFraction, 1 << 20));
        long suggestedShardCount = Math.max(UserKey.DEFAULT_SHARD_COUNT, estimatedShardCount * 8);
        return limitExceeded(("A value of retention_%s would exceed %s bytes, the engine's size limit. " +
                "Use more shards: GROUP BY retention_shard(user_id, %3$s), or declare the source with shards = %3$s. " +
                "retention_split divides stored values. If single users have millions of times, group by month as well")
                .formatted(type.content().getSqlName(), SqlText.formatNumber(maxBytes), suggestedShardCount));
    }
}
