package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.SqlText;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

import java.util.Arrays;

import static io.trinoretention.core.RetentionException.limitExceeded;

/**
 * The counters of one cohort and segment. They are stored as deltas between consecutive cells, so that marking a range
 * takes constant time, and a shard's counters can be merged into counters with more cells.
 */
final class CohortCounters
        implements RetainedCellConsumer
{
    // The high and low halves of a cell's amount, followed by those of its kept amount
    private static final int LONGS_PER_CELL = 4;
    private static final int AMOUNT_OFFSET = 0;
    private static final int KEPT_AMOUNT_OFFSET = 2;

    private static final long LOWEST_BIT_OF_EACH_BYTE = 0x0101010101010101L;
    private static final int MAX_PACKED_COUNT = 255;
    private static final int MIN_MEMBERS_TO_PACK = 32;

    // Unflushed counts of the first 64 cells, one byte each: byte B of word W counts the cell 8 * B + W
    private long[] packedCounters;
    private int packedMemberCount;
    private final int[] deltas;
    private final long[] amounts;
    private final MutableDecimal128 sum;
    private int memberCount;

    /**
     * @param sum scratch space that all instances of a table share, or null without amounts
     */
    CohortCounters(int cellCount, MutableDecimal128 sum)
    {
        this.deltas = new int[cellCount + 1];
        this.amounts = sum == null ? null : new long[(cellCount + 1) * LONGS_PER_CELL];
        this.sum = sum;
    }

    static int getCellSizeInBytes(boolean hasAmounts)
    {
        return Integer.BYTES + (hasAmounts ? LONGS_PER_CELL * Long.BYTES : 0);
    }

    void addMembers(int count)
    {
        memberCount += count;
        if (memberCount < 0) {
            throw limitExceeded("A cohort has more than %s members. Break it down with segment_by, or choose a shorter cohort_granularity"
                    .formatted(SqlText.formatNumber(Integer.MAX_VALUE)));
        }
    }

    @Override
    public void retainRange(int first, int last)
    {
        deltas[Math.min(first, getCellCount())]++;
        deltas[Math.min(last + 1, getCellCount())]--;
    }

    // Eight additions count 64 cells, with no branch on how many are set
    @Override
    public void retainBits(int first, long bits)
    {
        if (first > 0 || memberCount < MIN_MEMBERS_TO_PACK) {
            RetainedCellConsumer.super.retainBits(first, bits);
            return;
        }
        if (packedCounters == null) {
            packedCounters = new long[Byte.SIZE];
        }
        for (int word = 0; word < Byte.SIZE; word++) {
            packedCounters[word] += (bits >>> word) & LOWEST_BIT_OF_EACH_BYTE;
        }
        if (++packedMemberCount == MAX_PACKED_COUNT) {
            flushPackedCounters();
        }
    }

    @Override
    public void retainFrom(int first)
    {
        if (first <= getCellCount()) {
            deltas[first]++;
        }
    }

    /**
     * A member with a negative initial amount keeps that amount in every cell where they have none. So {@code kept} is that
     * baseline for cell 0, whose own kept amount equals its amount, and the difference from the baseline for any other cell.
     */
    void addAmount(int cell, MutableDecimal128 amount, MutableDecimal128 kept)
    {
        addToAmount(Math.min(cell, getCellCount()), AMOUNT_OFFSET, amount);
        addToAmount(Math.min(cell, getCellCount()), KEPT_AMOUNT_OFFSET, kept);
    }

    int getMemberCount()
    {
        return memberCount;
    }

    int getCellCount()
    {
        return deltas.length - 1;
    }

    int getDelta(int cell)
    {
        flushPackedCounters();
        return deltas[cell];
    }

    void readAmounts(int cell, MutableDecimal128 amount, MutableDecimal128 kept)
    {
        amount.set(amounts[cell * LONGS_PER_CELL], amounts[cell * LONGS_PER_CELL + 1]);
        if (cell == 0) {
            kept.set(amount);
            return;
        }
        kept.set(amounts[KEPT_AMOUNT_OFFSET], amounts[KEPT_AMOUNT_OFFSET + 1]);
        int keptOffset = cell * LONGS_PER_CELL + KEPT_AMOUNT_OFFSET;
        kept.add(amounts[keptOffset], amounts[keptOffset + 1]);
    }

    /**
     * Writes the member count, and then each non-zero cell after its index plus one. A zero terminates the list.
     */
    void writeTo(ByteWriter out)
    {
        flushPackedCounters();
        out.writeUnsigned(memberCount);
        for (int cell = 0; cell < deltas.length; cell++) {
            int offset = cell * LONGS_PER_CELL;
            if (deltas[cell] != 0 || (amounts != null && (amounts[offset] | amounts[offset + 1] | amounts[offset + 2] | amounts[offset + 3]) != 0)) {
                out.writeUnsigned(cell + 1L).writeSigned(deltas[cell]);
                if (amounts != null) {
                    out.writeAmount(amounts[offset], amounts[offset + 1]);
                    out.writeAmount(amounts[offset + 2], amounts[offset + 3]);
                }
            }
        }
        out.writeUnsigned(0);
    }

    void merge(ByteReader in, MutableDecimal128 scratch)
    {
        addMembers(in.readBoundedInt(Integer.MAX_VALUE));
        for (int next = in.readBoundedInt(Integer.MAX_VALUE); next > 0; next = in.readBoundedInt(Integer.MAX_VALUE)) {
            int cell = Math.min(next - 1, getCellCount());
            deltas[cell] += (int) in.readSigned();
            if (amounts != null) {
                in.readAmount(scratch);
                addToAmount(cell, AMOUNT_OFFSET, scratch);
                in.readAmount(scratch);
                addToAmount(cell, KEPT_AMOUNT_OFFSET, scratch);
            }
        }
    }

    // Counts past the last cell are zero, since no return is after the last day
    private void flushPackedCounters()
    {
        if (packedMemberCount == 0) {
            return;
        }
        for (int cell = 0; cell < Math.min(getCellCount(), Long.SIZE); cell++) {
            int count = (int) (packedCounters[cell % Byte.SIZE] >>> (cell / Byte.SIZE * Byte.SIZE)) & MAX_PACKED_COUNT;
            deltas[cell] += count;
            deltas[cell + 1] -= count;
        }
        Arrays.fill(packedCounters, 0);
        packedMemberCount = 0;
    }

    private void addToAmount(int cell, int offsetInCell, MutableDecimal128 amount)
    {
        int offset = cell * LONGS_PER_CELL + offsetInCell;
        sum.set(amounts[offset], amounts[offset + 1]);
        sum.add(amount);
        amounts[offset] = sum.getHigh();
        amounts[offset + 1] = sum.getLow();
    }
}
