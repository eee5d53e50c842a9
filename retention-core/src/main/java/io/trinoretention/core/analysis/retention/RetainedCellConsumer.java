package io.trinoretention.core.analysis.retention;

/**
 * Receives the cells in which a member is retained, in ascending order. A cell index may exceed the cohort's last cell.
 */
public interface RetainedCellConsumer
{
    /**
     * Marks the cells from {@code first} to {@code last}, inclusive.
     */
    void retainRange(int first, int last);

    /**
     * Marks the cell {@code first + N} for each set bit N.
     */
    default void retainBits(int first, long bits)
    {
        // x & (x - 1) clears the lowest set bit
        for (long remainingBits = bits; remainingBits != 0; remainingBits &= remainingBits - 1) {
            int cell = first + Long.numberOfTrailingZeros(remainingBits);
            retainRange(cell, cell);
        }
    }

    /**
     * Marks {@code first} and all later cells, including those that a merge with a later last day adds.
     */
    void retainFrom(int first);
}
