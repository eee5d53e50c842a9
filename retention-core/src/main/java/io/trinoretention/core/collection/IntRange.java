package io.trinoretention.core.collection;

import java.util.Arrays;

/**
 * The smallest and the largest of some integers.
 */
public record IntRange(int min, int max)
{
    /**
     * Returns the range of the values at the indexes from {@code from} up to {@code to}. That of no values is 0 to 0.
     */
    public static IntRange compute(int[] values, int from, int to)
    {
        int min = from < to ? values[from] : 0;
        int max = min;
        if (!isConstant(values, from, to)) {
            for (int index = from; index < to; index++) {
                min = Math.min(min, values[index]);
                max = Math.max(max, values[index]);
            }
        }
        return new IntRange(min, max);
    }

    /**
     * Returns true if all those values are equal. It stops at the first that is not.
     */
    public static boolean isConstant(int[] values, int from, int to)
    {
        return from == to || Arrays.equals(values, from, to - 1, values, from + 1, to);
    }

    /**
     * Returns the number of bits that the distance of any value from the smallest needs.
     */
    public int getBitCount()
    {
        return Integer.SIZE - Integer.numberOfLeadingZeros(max - min);
    }
}
