package io.trinoretention.core.aggregation;

import com.carrotsearch.hppc.sorting.IndirectSort;
import io.trinoretention.core.format.UserKey;

import java.util.Arrays;

/**
 * Sorts the entries of an {@link EventDeduplicator} by key. Keys are uniformly distributed, so one bucket sort pass
 * on their leading bits leaves only a few entries in each bucket for an insertion sort.
 */
final class KeySorter
{
    private static final int MAX_INSERTION_SORT_ENTRIES = 24;

    private int[] order = {};
    private int[] bucketEnds = {};

    /**
     * Returns an array whose first {@code deduplicator.size} elements are the entry indexes in key order. It is valid until the next call.
     */
    int[] sort(EventDeduplicator deduplicator)
    {
        long[] highs = deduplicator.keyHighs;
        int count = deduplicator.size;
        long differingBits = 0;
        for (int entry = 0; entry < count; entry++) {
            differingBits |= highs[entry] ^ highs[0];
        }
        // skips the prefix that a shard's keys share; the next bits select one of 2 to 4 buckets per entry
        int sharedBits = Long.numberOfLeadingZeros(differingBits);
        int bucketCount = Integer.highestOneBit(Math.max(count, 1)) * 4;
        int shift = Long.numberOfLeadingZeros(bucketCount - 1);
        if (bucketEnds.length <= bucketCount) {
            bucketEnds = new int[bucketCount + 1];
            order = new int[bucketCount / 2];
        }
        Arrays.fill(bucketEnds, 0, bucketCount + 1, 0);
        for (int entry = 0; entry < count; entry++) {
            bucketEnds[(int) ((highs[entry] << sharedBits) >>> shift) + 1]++;
        }
        int maxBucketSize = 0;
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            maxBucketSize = Math.max(maxBucketSize, bucketEnds[bucket + 1]);
            bucketEnds[bucket + 1] += bucketEnds[bucket];
        }
        for (int entry = 0; entry < count; entry++) {
            order[bucketEnds[(int) ((highs[entry] << sharedBits) >>> shift)]++] = entry;
        }
        if (maxBucketSize > MAX_INSERTION_SORT_ENTRIES) {
            sortLargeBuckets(deduplicator, bucketCount);
        }
        insertionSort(deduplicator);
        return order;
    }

    long getRetainedSizeInBytes()
    {
        return (long) (order.length + bucketEnds.length) * Integer.BYTES;
    }

    // Adversarial ids can put many keys in one bucket, which would make the insertion sort quadratic
    private void sortLargeBuckets(EventDeduplicator deduplicator, int bucketCount)
    {
        for (int bucket = 0, from = 0; bucket < bucketCount; from = bucketEnds[bucket++]) {
            if (bucketEnds[bucket] - from > MAX_INSERTION_SORT_ENTRIES) {
                int[] sorted = IndirectSort.mergesort(
                        Arrays.copyOfRange(order, from, bucketEnds[bucket]),
                        (left, right) -> Boolean.compare(isBefore(deduplicator, right, left), isBefore(deduplicator, left, right)));
                System.arraycopy(sorted, 0, order, from, sorted.length);
            }
        }
    }

    private void insertionSort(EventDeduplicator deduplicator)
    {
        for (int next = 1; next < deduplicator.size; next++) {
            int entry = order[next];
            int index = next;
            for (; index > 0 && isBefore(deduplicator, entry, order[index - 1]); index--) {
                order[index] = order[index - 1];
            }
            order[index] = entry;
        }
    }

    private static boolean isBefore(EventDeduplicator deduplicator, int left, int right)
    {
        return UserKey.isBefore(deduplicator.keyHighs[left], deduplicator.keyLows[left], deduplicator.keyHighs[right], deduplicator.keyLows[right]);
    }
}
