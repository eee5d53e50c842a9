package io.trinoretention.core.collection;

import java.util.Arrays;

/**
 * A reusable set of one user's time buckets, added in any order.
 * Buckets near the first one added are bits of a window, which sorts and deduplicates them at no cost.
 * The others go to an overflow list, so that an outlier in 1970 or 9999 costs one entry.
 */
public final class TimeBucketSet
{
    /**
     * Part of the stored format, so it cannot change.
     */
    public static final int MAX_BITMAP_BYTES = 512;

    // Whichever bucket comes first, a set that fits in a stored bitmap fits in the window
    private static final int WINDOW_RADIUS_BITS = MAX_BITMAP_BYTES * 8 + 2 * Long.SIZE;
    private static final int WINDOW_BITS = 2 * WINDOW_RADIUS_BITS;

    private final long[] window = new long[WINDOW_BITS / Long.SIZE + 4];
    private long origin;
    private int firstBit = WINDOW_BITS;
    private int lastBit = -1;

    private long[] overflow = new long[Long.SIZE];
    private int overflowSize;

    public void clear()
    {
        // most users fit in three words, and clearing those unconditionally saves a mispredicted loop
        int word = firstBit >> 6;
        window[word] = 0;
        window[word + 1] = 0;
        window[word + 2] = 0;
        for (word += 3; word <= lastBit >> 6; word++) {
            window[word] = 0;
        }
        firstBit = WINDOW_BITS;
        lastBit = -1;
        overflowSize = 0;
    }

    public void add(long bucket)
    {
        if (lastBit < 0) {
            origin = bucket - WINDOW_RADIUS_BITS;
        }
        long bit = bucket - origin;
        if (bit >= 0 && bit < WINDOW_BITS) {
            window[(int) bit >> 6] |= 1L << bit;
            firstBit = Math.min(firstBit, (int) bit);
            lastBit = Math.max(lastBit, (int) bit);
            return;
        }
        if (overflowSize == overflow.length) {
            sortOverflow();
            ensureOverflowCapacity(overflowSize);
        }
        overflow[overflowSize++] = bucket;
    }

    /**
     * Adds {@code firstBucket + N} for each set bit N.
     */
    public void addBits(long firstBucket, long bits)
    {
        if (lastBit < 0) {
            origin = firstBucket - WINDOW_RADIUS_BITS;
        }
        long bit = firstBucket - origin;
        if (bit >= 0 && bit < WINDOW_BITS && bits != 0) {
            int word = (int) bit >> 6;
            // Shift distances are taken modulo 64, so ~bit is 63 minus the bit index in the word, and the two right shifts
            // yield the bits that the left shift discards. A single shift by 64 would be a no-op instead of yielding 0.
            window[word] |= bits << bit;
            window[word + 1] |= bits >>> 1 >>> ~bit;
            firstBit = Math.min(firstBit, (int) bit + Long.numberOfTrailingZeros(bits));
            lastBit = Math.max(lastBit, (int) bit + 63 - Long.numberOfLeadingZeros(bits));
            return;
        }
        // x & (x - 1) clears the lowest set bit
        for (long remainingBits = bits; remainingBits != 0; remainingBits &= remainingBits - 1) {
            add(firstBucket + Long.numberOfTrailingZeros(remainingBits));
        }
    }

    /**
     * Adds 128 bits, of which the lowest is set, as {@link #addBits} does.
     */
    public void addTwoWords(long firstBucket, long low, long high)
    {
        if (lastBit >= 0) {
            addBits(firstBucket, low);
            addBits(firstBucket + Long.SIZE, high);
            return;
        }
        origin = firstBucket - WINDOW_RADIUS_BITS;
        window[WINDOW_RADIUS_BITS / Long.SIZE] = low;
        window[WINDOW_RADIUS_BITS / Long.SIZE + 1] = high;
        firstBit = WINDOW_RADIUS_BITS;
        // the low word's leading zeros count only if the high word has all 64
        int leadingZeros = Long.numberOfLeadingZeros(high);
        lastBit = WINDOW_RADIUS_BITS + 127 - leadingZeros - leadingZeros / Long.SIZE * Long.numberOfLeadingZeros(low);
    }

    /**
     * Sorts the distinct buckets in ascending order, and returns the number that are at most {@code limit}.
     * Afterwards only {@link #get} and {@link #clear} may be called.
     */
    public int sortUpTo(long limit)
    {
        boolean windowOnly = overflowSize == 0;
        ensureOverflowCapacity(Math.max(0, lastBit - firstBit + 1));
        long[] buckets = overflow;
        int size = overflowSize;
        for (int word = firstBit >> 6; word <= lastBit >> 6; word++) {
            long wordStart = origin + word * (long) Long.SIZE;
            for (long bits = window[word]; bits != 0; bits &= bits - 1) {
                buckets[size++] = wordStart + Long.numberOfTrailingZeros(bits);
            }
        }
        overflowSize = size;
        if (!windowOnly) {
            sortOverflow();
        }
        while (overflowSize > 0 && buckets[overflowSize - 1] > limit) {
            overflowSize--;
        }
        return overflowSize;
    }

    public long get(int index)
    {
        return overflow[index];
    }

    /**
     * Returns the distance from the first bucket to the last, or {@code Integer.MAX_VALUE} if any is outside the window.
     */
    public int getSpan()
    {
        return overflowSize == 0 ? lastBit - firstBit : Integer.MAX_VALUE;
    }

    public int getWindowCardinality()
    {
        int size = 0;
        for (int word = firstBit >> 6; word <= lastBit >> 6; word++) {
            size += Long.bitCount(window[word]);
        }
        return size;
    }

    /**
     * Returns true if the set is not empty, the window holds every bucket, and none exceeds {@code limit}.
     */
    public boolean isWindowUpTo(long limit)
    {
        return overflowSize == 0 && lastBit >= 0 && getLastWindowBucket() <= limit;
    }

    public long getLastWindowBucket()
    {
        return origin + lastBit;
    }

    /**
     * Returns the bits of the 64 buckets from {@code bucket}, which must be at most {@link #getLastWindowBucket}.
     */
    public long getBitsFrom(long bucket)
    {
        if (bucket < origin) {
            return bucket > origin - Long.SIZE ? window[0] << (origin - bucket) : 0;
        }
        int bit = (int) (bucket - origin);
        // the reverse of the shifts in addBits
        return window[bit >> 6] >>> bit | window[(bit >> 6) + 1] << 1 << ~bit;
    }

    /**
     * Returns one bit for each of the 64 weeks from {@code day}, set if any day of the week is. Days before {@code firstCounted} are ignored.
     */
    public long getWeekBitsFrom(long day, long firstCounted)
    {
        long weeks = 0;
        long dayMask = -1L << Math.max(0, firstCounted - day);
        for (int week = 0; week < Long.SIZE && day <= getLastWindowBucket(); week += 9, day += 63, dayMask = -1) {
            weeks |= collapseNineWeeks(getBitsFrom(day) & dayMask) << week;
        }
        return weeks;
    }

    public long getRetainedSizeInBytes()
    {
        return (long) (window.length + overflow.length) * Long.BYTES;
    }

    private static long collapseNineWeeks(long days)
    {
        long weeks = 0;
        for (int week = 0; week < 9; week++) {
            // adding 127 to seven bits carries into the eighth unless all are zero
            weeks |= ((days >>> (7 * week) & 127) + 127) >>> 7 << week;
        }
        return weeks;
    }

    private void ensureOverflowCapacity(int additionalCount)
    {
        if (overflowSize + additionalCount > overflow.length) {
            overflow = Arrays.copyOf(overflow, overflowSize + additionalCount);
        }
    }

    private void sortOverflow()
    {
        Arrays.sort(overflow, 0, overflowSize);
        int distinctCount = 1;
        for (int i = 1; i < overflowSize; i++) {
            if (overflow[i] != overflow[distinctCount - 1]) {
                overflow[distinctCount++] = overflow[i];
            }
        }
        overflowSize = distinctCount;
    }
}
