package io.trinoretention.core.collection;

import java.util.Arrays;
import java.util.List;

/**
 * Finds runs of consecutive rows that are equal in some columns, without a branch for each row.
 */
public final class Runs
{
    private Runs() {}

    /**
     * Returns the exclusive end of each run among the rows from {@code fromRow} up to {@code toRow}.
     */
    public static int[] findEnds(List<int[]> columns, int fromRow, int toRow)
    {
        // first the bits in which each row differs from the next, and then, overwriting those, the result
        int[] ends = new int[toRow - fromRow];
        for (int[] column : columns) {
            if (!IntRange.isConstant(column, fromRow, toRow)) {
                for (int index = 0; index < ends.length - 1; index++) {
                    ends[index] |= column[fromRow + index] ^ column[fromRow + index + 1];
                }
            }
        }
        int runCount = 0;
        for (int index = 0; index < ends.length; index++) {
            int differingBits = ends[index];
            ends[runCount] = fromRow + index + 1;
            runCount += (differingBits | -differingBits) >>> (Integer.SIZE - 1);
        }
        // the last row has no next one, and ends a run too
        return Arrays.copyOf(ends, Math.min(runCount + 1, ends.length));
    }
}
