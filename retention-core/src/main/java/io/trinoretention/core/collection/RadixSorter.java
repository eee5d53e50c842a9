package io.trinoretention.core.collection;

import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import com.google.common.primitives.Ints;

import java.math.RoundingMode;
import java.util.List;

/**
 * Sorts rows by integer columns without comparing them, in time linear in the number of rows and in the bits by which they differ.
 */
public final class RadixSorter
{
    // A histogram of this size stays in the first-level cache
    private static final int MAX_DIGIT_BITS = 11;
    private static final int MIN_DIGIT_BITS = 4;

    private final int fromRow;
    private final int toRow;
    // Each item has the key bits that are yet to be sorted by in its high half, and a row in its low half
    private long[] items;
    private long[] scratch = {};
    private int keyBitCount;

    /**
     * Returns the rows from {@code fromRow} up to {@code toRow}, in the signed order of {@code keyColumns}. The sort is stable.
     */
    public static int[] sort(List<int[]> keyColumns, int fromRow, int toRow)
    {
        RadixSorter sorter = new RadixSorter(fromRow, toRow);
        Lists.reverse(keyColumns).forEach(sorter::prependKeyColumn);
        sorter.sortByKeyBits();
        int[] rows = new int[toRow - fromRow];
        for (int index = 0; index < rows.length; index++) {
            rows[index] = (int) sorter.items[index];
        }
        return rows;
    }

    private RadixSorter(int fromRow, int toRow)
    {
        this.fromRow = fromRow;
        this.toRow = toRow;
        this.items = new long[toRow - fromRow];
        for (int index = 0; index < items.length; index++) {
            items[index] = (long) fromRow + index;
        }
    }

    private void prependKeyColumn(int[] column)
    {
        IntRange range = IntRange.compute(column, fromRow, toRow);
        int bitCount = range.getBitCount();
        if (bitCount == 0) {
            return;
        }
        if (keyBitCount + bitCount > Integer.SIZE) {
            sortByKeyBits();
        }
        int shift = Integer.SIZE + keyBitCount;
        int min = range.min();
        for (int index = 0; index < items.length; index++) {
            items[index] |= Integer.toUnsignedLong(column[(int) items[index]] - min) << shift;
        }
        keyBitCount += bitCount;
    }

    private void sortByKeyBits()
    {
        int maxDigitBits = Ints.constrainToRange(Integer.SIZE - Integer.numberOfLeadingZeros(items.length), MIN_DIGIT_BITS, MAX_DIGIT_BITS);
        for (int passCount = IntMath.divide(keyBitCount, maxDigitBits, RoundingMode.CEILING); passCount > 0; passCount--) {
            int digitBits = keyBitCount / passCount;
            sortByLowestDigit(digitBits);
            keyBitCount -= digitBits;
        }
    }

    // Also removes that digit from each item
    private void sortByLowestDigit(int digitBits)
    {
        int digitMask = (1 << digitBits) - 1;
        int[] offsets = new int[digitMask + 2];
        for (long item : items) {
            offsets[((int) (item >>> Integer.SIZE) & digitMask) + 1]++;
        }
        for (int digit = 0; digit < digitMask; digit++) {
            offsets[digit + 1] += offsets[digit];
        }
        long[] sorted = scratch.length == items.length ? scratch : new long[items.length];
        for (long item : items) {
            int key = (int) (item >>> Integer.SIZE);
            sorted[offsets[key & digitMask]++] = (long) (key >>> digitBits) << Integer.SIZE | Integer.toUnsignedLong((int) item);
        }
        scratch = items;
        items = sorted;
    }
}
