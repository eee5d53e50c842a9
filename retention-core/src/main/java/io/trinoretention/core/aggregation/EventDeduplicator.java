package io.trinoretention.core.aggregation;

import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.time.BucketUnit;

import java.util.Arrays;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/**
 * A columnar scratch buffer that combines the events of one group into entries, one for each user and time slot.
 * It fits in the CPU cache, and the other classes of this package access its columns directly.
 * <ul>
 * <li>For activity, a slot is 64 buckets. An entry has its earliest second, and a bit for each later bucket.
 * <li>For amounts, a slot is one bucket of one partition tag. An entry has their sum.
 * </ul>
 * Each step is a short loop over all entries without data-dependent branches, which allows instruction-level parallelism.
 * A store to a computed index has a loop of its own, because it delays the loads after it.
 */
final class EventDeduplicator
{
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int BYTES_PER_ENTRY = 5 * Long.BYTES + 3 * Integer.BYTES;
    // After these rounds about 0.1% of duplicates remain, which affects only speed
    private static final int HASH_ROUNDS = 3;

    // For numeric ids, this holds the id instead of the key's high half until the entries are sorted, since ids pack into fewer bytes
    long[] keyHighs = {};
    long[] keyLows = {};
    long[] seconds = {};
    // Activity: bit N stands for the bucket of the second, plus N + 1, which is in the same slot. Amounts: the low half of the sum.
    long[] bits = {};
    // Only amounts have these
    long[] partitionTags = {};
    long[] sumHighs = {};
    int size;

    private final MutableDecimal128 sum = new MutableDecimal128();
    private long[] slots = {};
    // For each entry, the one that it is combined into, which may be itself
    private int[] representatives = {};
    private int[] candidates = {};
    private int[] hashes = {};
    // The last candidate with each hash
    private int[] lastWithHash = {};
    private ValueType type;

    /**
     * Removes all entries, and ensures capacity for {@code entryCount} entries of {@code newType}.
     */
    void reset(ValueType newType, int entryCount)
    {
        type = requireNonNull(newType, "newType is null");
        size = 0;
        if (keyHighs.length < entryCount) {
            int capacity = Math.max(entryCount, keyHighs.length + keyHighs.length / 2);
            keyHighs = new long[capacity];
            keyLows = new long[capacity];
            seconds = new long[capacity];
            bits = new long[capacity];
            slots = new long[capacity];
            representatives = new int[capacity];
            candidates = new int[capacity];
            hashes = new int[capacity];
            lastWithHash = new int[getHashTableSize(capacity)];
        }
        if (type.content() == ValueContent.AMOUNTS && partitionTags.length < keyHighs.length) {
            partitionTags = new long[keyHighs.length];
            sumHighs = new long[keyHighs.length];
        }
    }

    ValueType getType()
    {
        return type;
    }

    void deduplicate()
    {
        if (type.content() != ValueContent.ACTIVITY) {
            deduplicateAmounts(type.resolution().getUnit());
        }
        else if (isConstant(seconds, size) && isConstant(bits, size)) {
            // as in a partition whose day is the event time: the entries differ only in their keys
            Arrays.fill(slots, 0, size, 0);
            findRepresentatives();
            retainRepresentatives();
        }
        else {
            deduplicateActivity(type.resolution().getUnit());
        }
    }

    /**
     * Returns true if {@code count} is positive and the first {@code count} numbers are equal.
     */
    static boolean isConstant(long[] numbers, int count)
    {
        return count > 0 && Arrays.equals(numbers, 0, count - 1, numbers, 1, count);
    }

    /**
     * Estimates the number of distinct users, about 2% too low.
     */
    int estimateUserCount()
    {
        checkState(size > 0, "deduplicator is empty");
        // each user sets one bit, of at least 16 for each entry
        long[] seen = slots;
        int wordCount = Integer.highestOneBit(size / 2 + 1);
        int shift = Long.numberOfLeadingZeros((long) wordCount * Long.SIZE - 1);
        Arrays.fill(seen, 0, wordCount, 0);
        for (int entry = 0; entry < size; entry++) {
            long bit = (keyHighs[entry] * GOLDEN_RATIO) >>> shift;
            seen[(int) (bit >>> 6)] |= 1L << bit;
        }
        return Arrays.stream(seen, 0, wordCount).mapToInt(Long::bitCount).sum();
    }

    long getRetainedSizeInBytes()
    {
        return (long) keyHighs.length * BYTES_PER_ENTRY + 2L * partitionTags.length * Long.BYTES + (long) lastWithHash.length * Integer.BYTES;
    }

    private void deduplicateActivity(BucketUnit unit)
    {
        for (int entry = 0; entry < size; entry++) {
            long bucket = unit.toBucket(seconds[entry]);
            slots[entry] = getSlot(bucket);
            // a shift uses only the lowest six bits of its distance, which are the bucket's index in its slot
            bits[entry] = ((bits[entry] << 1) | 1) << bucket;
        }
        findRepresentatives();
        for (int entry = 0; entry < size; entry++) {
            int representative = representatives[entry];
            bits[representative] |= bits[entry];
            seconds[representative] = branchlessMin(seconds[representative], seconds[entry]);
        }
        retainRepresentatives(seconds, bits);
        for (int entry = 0; entry < size; entry++) {
            bits[entry] = bits[entry] >>> Long.numberOfTrailingZeros(bits[entry]) >>> 1;
        }
    }

    private void deduplicateAmounts(BucketUnit unit)
    {
        for (int entry = 0; entry < size; entry++) {
            seconds[entry] = unit.truncate(seconds[entry]);
            slots[entry] = seconds[entry];
        }
        findRepresentatives();
        for (int entry = 0; entry < size; entry++) {
            int representative = representatives[entry];
            if (partitionTags[representative] != partitionTags[entry]) {
                // a bucket with two partition tags is too rare to justify hashing the tag
                representatives[entry] = entry;
            }
            else if (representative != entry) {
                sum.set(sumHighs[representative], bits[representative]);
                sum.add(sumHighs[entry], bits[entry]);
                sumHighs[representative] = sum.getHigh();
                bits[representative] = sum.getLow();
            }
        }
        retainRepresentatives(seconds, bits, partitionTags, sumHighs);
    }

    // The last candidate with each hash represents the candidates that equal it. The others are retried with another hash function.
    private void findRepresentatives()
    {
        for (int entry = 0; entry < size; entry++) {
            candidates[entry] = entry;
        }
        int count = size;
        for (int round = 0; round < HASH_ROUNDS && count > 0; round++) {
            hashCandidates(count, round);
            count = matchCandidates(count);
        }
        for (int i = 0; i < count; i++) {
            representatives[candidates[i]] = candidates[i];
        }
    }

    private void hashCandidates(int count, int round)
    {
        int shift = Long.numberOfLeadingZeros(getHashTableSize(count) - 1L);
        long multiplier = UserKey.mixBits(round + 1) | 1;
        for (int i = 0; i < count; i++) {
            int entry = candidates[i];
            // the top bits of a product depend on all bits of its factors
            hashes[i] = (int) (((keyHighs[entry] * GOLDEN_RATIO + keyLows[entry] + slots[entry]) * multiplier) >>> shift);
        }
        for (int i = 0; i < count; i++) {
            lastWithHash[hashes[i]] = candidates[i];
        }
    }

    // Returns the number of unmatched candidates
    private int matchCandidates(int count)
    {
        // the flags replace the hashes
        int[] unmatchedFlags = hashes;
        for (int i = 0; i < count; i++) {
            int entry = candidates[i];
            int representative = lastWithHash[hashes[i]];
            representatives[entry] = representative;
            long keyDifference = (keyHighs[entry] ^ keyHighs[representative]) | (keyLows[entry] ^ keyLows[representative]);
            unmatchedFlags[i] = toNonZeroFlag(keyDifference | (slots[entry] ^ slots[representative]));
        }
        int unmatchedCount = 0;
        for (int i = 0; i < count; i++) {
            int flag = unmatchedFlags[i];
            candidates[unmatchedCount] = candidates[i];
            unmatchedCount += flag;
        }
        return unmatchedCount;
    }

    private void retainRepresentatives(long[]... columns)
    {
        int count = 0;
        for (int entry = 0; entry < size; entry++) {
            candidates[count] = entry;
            count += 1 - toNonZeroFlag(representatives[entry] ^ entry);
        }
        size = count;
        compactColumn(keyHighs);
        // the low half of a number's key is always zero
        if (type.idKind() != IdKind.NUMERIC) {
            compactColumn(keyLows);
        }
        for (long[] column : columns) {
            compactColumn(column);
        }
    }

    private void compactColumn(long[] column)
    {
        for (int entry = 0; entry < size; entry++) {
            column[entry] = column[candidates[entry]];
        }
    }

    private static long getSlot(long bucket)
    {
        return bucket >> 6;
    }

    // A load factor of 0.25 to 0.5, so that collisions are rare
    private static int getHashTableSize(int candidateCount)
    {
        return Integer.highestOneBit(candidateCount) * 4;
    }

    // Of a number and its negative, one has the sign bit set, unless it is zero
    private static int toNonZeroFlag(long number)
    {
        return (int) ((number | -number) >>> 63);
    }

    // The sign-extended difference is a mask that keeps the difference only if it is negative
    private static long branchlessMin(long left, long right)
    {
        return right + ((left - right) & ((left - right) >> 63));
    }
}
