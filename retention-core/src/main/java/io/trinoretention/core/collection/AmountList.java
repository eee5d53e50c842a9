package io.trinoretention.core.collection;

import com.carrotsearch.hppc.sorting.IndirectSort;

import java.util.Arrays;

/**
 * A reusable buffer of one user's amounts, added in any order. Each entry has a second, a partition tag and a sum.
 * In a store, the tag identifies the source partition of a sum, so that a refresh can replace it. Elsewhere it is 0.
 */
public final class AmountList
{
    // An entry is its second, its partition tag, and the two halves of its sum
    private static final int LONGS_PER_ENTRY = 4;
    private static final int MAX_INSERTION_SORT_ENTRIES = 24;

    private final MutableDecimal128 sum = new MutableDecimal128();
    private long[] entries = {};
    private int size;
    private boolean isNormalized = true;

    public void clear()
    {
        size = 0;
        isNormalized = true;
    }

    public void add(long second, long partitionTag, long high, long low)
    {
        int position = size * LONGS_PER_ENTRY;
        if (position == entries.length) {
            entries = Arrays.copyOf(entries, Math.max(8 * LONGS_PER_ENTRY, 2 * position));
        }
        entries[position] = second;
        entries[position + 1] = partitionTag;
        entries[position + 2] = high;
        entries[position + 3] = low;
        isNormalized &= (high | low) != 0 && (size == 0 || compareEntries(size - 1, size) < 0);
        size++;
    }

    /**
     * Sorts the entries by second and partition tag, sums those that share both, and removes zero sums.
     */
    public void normalize()
    {
        if (isNormalized) {
            return;
        }
        if (size <= MAX_INSERTION_SORT_ENTRIES) {
            insertionSort();
        }
        else {
            mergeSort();
        }
        int count = size;
        clear();
        for (int from = 0, to = 0; from < count; from = to) {
            sum.clear();
            for (; to < count && compareEntries(from, to) == 0; to++) {
                addTo(sum, to);
            }
            if (!sum.isZero()) {
                add(getSecond(from), getPartitionTag(from), sum.getHigh(), sum.getLow());
            }
        }
    }

    public int size()
    {
        return size;
    }

    public long getSecond(int entry)
    {
        return entries[entry * LONGS_PER_ENTRY];
    }

    public long getPartitionTag(int entry)
    {
        return entries[entry * LONGS_PER_ENTRY + 1];
    }

    public long getHigh(int entry)
    {
        return entries[entry * LONGS_PER_ENTRY + 2];
    }

    public long getLow(int entry)
    {
        return entries[entry * LONGS_PER_ENTRY + 3];
    }

    public void addTo(MutableDecimal128 total, int entry)
    {
        total.add(getHigh(entry), getLow(entry));
    }

    public long getRetainedSizeInBytes()
    {
        return (long) entries.length * Long.BYTES;
    }

    private int compareEntries(int left, int right)
    {
        if (getSecond(left) == getSecond(right)) {
            return Long.compare(getPartitionTag(left), getPartitionTag(right));
        }
        return Long.compare(getSecond(left), getSecond(right));
    }

    private void insertionSort()
    {
        for (int next = 1; next < size; next++) {
            for (int entry = next; entry > 0 && compareEntries(entry - 1, entry) > 0; entry--) {
                for (int offset = entry * LONGS_PER_ENTRY; offset < (entry + 1) * LONGS_PER_ENTRY; offset++) {
                    long swapped = entries[offset - LONGS_PER_ENTRY];
                    entries[offset - LONGS_PER_ENTRY] = entries[offset];
                    entries[offset] = swapped;
                }
            }
        }
    }

    private void mergeSort()
    {
        int[] order = IndirectSort.mergesort(0, size, this::compareEntries);
        long[] unsorted = Arrays.copyOf(entries, size * LONGS_PER_ENTRY);
        for (int entry = 0; entry < size; entry++) {
            System.arraycopy(unsorted, order[entry] * LONGS_PER_ENTRY, entries, entry * LONGS_PER_ENTRY, LONGS_PER_ENTRY);
        }
    }
}
