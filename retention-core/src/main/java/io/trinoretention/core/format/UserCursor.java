package io.trinoretention.core.format;

import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.LittleEndianBytes;
import io.trinoretention.core.time.BucketUnit;

/**
 * Iterates over the users of one value in key order. It checks nothing, and relies on {@link ValueValidator}.
 */
public final class UserCursor
{
    private final byte[] bytes;
    private final int end;
    private final int keySizeInBytes;
    private final BucketUnit unit;
    private final int valueIndex;
    private final ByteReader body;
    // Allocated on first use, since activity values do not need it
    private MutableDecimal128 sum;

    private long high;
    private long low;
    private long head;
    private int userStart;
    private int bodyStart;
    private int userEnd = ValueFormat.HEADER_BYTES;

    UserCursor(byte[] bytes, ValueType type, int valueIndex)
    {
        this.bytes = bytes;
        this.end = bytes.length - ValueFormat.CHECKSUM_BYTES;
        this.keySizeInBytes = type.idKind().getKeySizeInBytes();
        this.unit = type.resolution().getUnit();
        this.valueIndex = valueIndex;
        this.body = new ByteReader(bytes);
    }

    public boolean next()
    {
        if (!hasNext()) {
            return false;
        }
        high = peekKeyHigh();
        low = peekKeyLow();
        userStart = userEnd;
        head = LittleEndianBytes.getLong(bytes, userStart + keySizeInBytes);
        bodyStart = userStart + keySizeInBytes + ValueFormat.HEAD_BYTES;
        int length = ValueFormat.getShortLength(head);
        if (length == ValueFormat.LONG_LENGTH) {
            length = LittleEndianBytes.getInt(bytes, bodyStart);
            bodyStart += Integer.BYTES;
        }
        userEnd = bodyStart + length;
        return true;
    }

    /**
     * Returns the index of this cursor's value in the list given to {@link UserMerger}.
     */
    public int getValueIndex()
    {
        return valueIndex;
    }

    public long getKeyHigh()
    {
        return high;
    }

    public long getKeyLow()
    {
        return low;
    }

    public BucketUnit getUnit()
    {
        return unit;
    }

    public long getFirstSecond()
    {
        return BucketUnit.DAY.getFirstSecond(ValueFormat.getFirstDay(head)) + ValueFormat.getSecondOfDay(head);
    }

    /**
     * Adds the user's activity to {@code buckets}, in a {@code target} unit that must not be finer than the value's.
     */
    public void addBucketsTo(TimeBucketSet buckets, BucketUnit target)
    {
        addBucketsTo(buckets, target, Long.MAX_VALUE);
    }

    /**
     * Adds the buckets up to {@code lastSecond} and the first one after it. Later buckets may be added too.
     */
    public void addBucketsTo(TimeBucketSet buckets, BucketUnit target, long lastSecond)
    {
        long bucket = getFirstBucket();
        if (target == unit && ValueFormat.isShortBitmapOrEmpty(head)) {
            long lowWord = readBitmapWord(bodyStart);
            long highWord = readBitmapWord(Math.min(bodyStart + Long.BYTES, userEnd));
            // the first bucket becomes bit 0
            buckets.addTwoWords(bucket, lowWord << 1 | 1, highWord << 1 | lowWord >>> 63);
        }
        else {
            addLongBodyTo(buckets, target, lastSecond);
        }
    }

    private void addLongBodyTo(TimeBucketSet buckets, BucketUnit target, long lastSecond)
    {
        long bucket = getFirstBucket();
        buckets.add(convertBucket(bucket, target));
        if (!ValueFormat.isBitmap(head)) {
            long limit = unit.toBucket(lastSecond);
            body.setRange(bodyStart, userEnd);
            while (body.hasRemaining() && bucket <= limit) {
                bucket += body.readUnsigned();
                buckets.add(convertBucket(bucket, target));
            }
            return;
        }
        for (int position = bodyStart; position < userEnd; position += Long.BYTES, bucket += Long.SIZE) {
            if (target == unit) {
                buckets.addBits(bucket + 1, readBitmapWord(position));
                continue;
            }
            for (long bits = readBitmapWord(position); bits != 0; bits &= bits - 1) {
                buckets.add(convertBucket(bucket + 1 + Long.numberOfTrailingZeros(bits), target));
            }
        }
    }

    /**
     * Adds the user's amounts up to {@code lastSecond}, truncating their times to {@code target}, which must not be finer than the value's unit.
     */
    public void addAmountsTo(AmountList amounts, BucketUnit target, long lastSecond)
    {
        if (sum == null) {
            sum = new MutableDecimal128();
        }
        long bucket = getFirstBucket();
        body.setRange(bodyStart, userEnd);
        while (body.hasRemaining()) {
            bucket += body.readUnsigned();
            long partitionTag = body.readSigned();
            body.readAmount(sum);
            if (unit.getFirstSecond(bucket) <= lastSecond) {
                amounts.add(target.truncate(unit.getFirstSecond(bucket)), partitionTag, sum.getHigh(), sum.getLow());
            }
        }
    }

    /**
     * Returns the user's last bucket that is at most {@code limit}, or {@code Long.MIN_VALUE} if there is none.
     */
    long findLastBucketUpTo(long limit)
    {
        long last = getFirstBucket();
        if (last > limit) {
            return Long.MIN_VALUE;
        }
        if (ValueFormat.isBitmap(head)) {
            long bit = Math.min(getLastBitmapBucket(), limit) - last - 1;
            while (bit >= 0 && ((bytes[bodyStart + (int) (bit / 8)] >> (bit % 8)) & 1) == 0) {
                bit--;
            }
            return last + bit + 1;
        }
        body.setRange(bodyStart, userEnd);
        while (body.hasRemaining()) {
            long bucket = last + body.readUnsigned();
            if (bucket > limit) {
                break;
            }
            last = bucket;
        }
        return last;
    }

    /**
     * Returns the user's last bucket if that takes constant time, and otherwise {@code Long.MAX_VALUE}.
     */
    long getLastBucketBound()
    {
        if (ValueFormat.isBitmap(head)) {
            return getLastBitmapBucket();
        }
        return bodyStart == userEnd ? getFirstBucket() : Long.MAX_VALUE;
    }

    boolean hasNext()
    {
        return userEnd < end;
    }

    long peekKeyHigh()
    {
        return LittleEndianBytes.getLong(bytes, userEnd);
    }

    long peekKeyLow()
    {
        return keySizeInBytes > Long.BYTES ? LittleEndianBytes.getLong(bytes, userEnd + Long.BYTES) : 0;
    }

    int getUserStart()
    {
        return userStart;
    }

    int getUserEnd()
    {
        return userEnd;
    }

    long getHead()
    {
        return head;
    }

    int getBodyStart()
    {
        return bodyStart;
    }

    int getBodyLength()
    {
        return userEnd - bodyStart;
    }

    long getFirstBucket()
    {
        return unit == BucketUnit.DAY ? ValueFormat.getFirstDay(head) : getFirstSecond();
    }

    long getLastBitmapBucket()
    {
        // the last byte is moved to the top of an int, where its leading zeros can be counted
        int unusedBits = Integer.numberOfLeadingZeros(bytes[userEnd - 1] << 24);
        return getFirstBucket() + (userEnd - bodyStart) * 8L - unusedBits;
    }

    void copyUserTo(ByteWriter out)
    {
        out.appendBytes(bytes, userStart, userEnd - userStart);
    }

    private long convertBucket(long bucket, BucketUnit target)
    {
        return target == unit ? bucket : target.toBucket(bucket);
    }

    private long readBitmapWord(int position)
    {
        // The load ends at the last bitmap byte, which keeps it in bounds: a head always precedes the bitmap
        int length = Math.min(userEnd - position, Long.BYTES);
        // two shifts, since a single shift by 64 would be a no-op
        int halfShift = (Long.SIZE - length * 8) / 2;
        return LittleEndianBytes.getLong(bytes, position + length - Long.BYTES) >>> halfShift >>> halfShift;
    }
}
