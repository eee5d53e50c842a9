package io.trinoretention.core.aggregation;

import com.carrotsearch.hppc.IntArrayList;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;

import java.util.Arrays;

/**
 * The most recent events of all groups, in arrival order. Appending to one array has much better cache locality than one array per group.
 */
final class EventBuffer
{
    interface GroupConsumer
    {
        /**
         * Consumes events of {@code group}, which the deduplicator holds during the call.
         */
        void accept(int group);
    }

    // Large enough to amortize a batch, and small enough that the buffer for the default shard count fits in the CPU cache
    private static final int ROWS_PER_GROUP = 128;
    private static final int MIN_ROWS = 4096;
    private static final int MAX_ROWS = 256 * 1024;
    // Longs per row: the key's halves and the second, and for amounts also the sum's halves and the partition tag
    private static final int ACTIVITY_WIDTH = 3;
    private static final int AMOUNT_WIDTH = 6;

    private final IntArrayList seenGroups = new IntArrayList(0);
    private final int longsPerRow;
    private ValueType type;
    private long[] rows = {};
    private int[] groups = {};
    private int size;
    // The bitwise OR of all group ids: an upper bound that is less than twice the maximum
    private int groupBits;
    // Row indexes sorted by group, and each group's next offset in that array. All offsets are zero between drains.
    private int[] order = {};
    private int[] groupOffsets = {};

    EventBuffer(ValueContent content)
    {
        longsPerRow = content == ValueContent.ACTIVITY ? ACTIVITY_WIDTH : AMOUNT_WIDTH;
    }

    /**
     * Returns true if {@code rowType} is the current {@code type} instance and {@code size} is below capacity.
     */
    @SuppressWarnings("ReferenceEquality")
    boolean canAppend(ValueType rowType)
    {
        return rowType == type && size < groups.length;
    }

    /**
     * Returns false if the buffer must be drained first.
     */
    boolean tryEnsureCapacity(ValueType rowType)
    {
        if (size > 0 && !rowType.equals(type)) {
            return false;
        }
        type = rowType;
        if (size == groups.length) {
            int maxRows = MAX_ROWS * ACTIVITY_WIDTH / longsPerRow;
            if (size >= maxRows || (size >= MIN_ROWS && size / ROWS_PER_GROUP > groupBits)) {
                return false;
            }
            groups = Arrays.copyOf(groups, Math.min(Math.max(1, size * 2), maxRows));
            rows = Arrays.copyOf(rows, groups.length * longsPerRow);
        }
        return true;
    }

    void addEvent(int group, long high, long low, long second)
    {
        int position = size * longsPerRow;
        rows[position] = high;
        rows[position + 1] = low;
        rows[position + 2] = second;
        groups[size++] = group;
        groupBits |= group;
    }

    /**
     * Sets the amount of the row that {@link #addEvent} appended last.
     */
    void addAmount(long partitionTag, MutableDecimal128 amount)
    {
        int position = (size - 1) * AMOUNT_WIDTH + ACTIVITY_WIDTH;
        rows[position] = amount.getLow();
        rows[position + 1] = amount.getHigh();
        rows[position + 2] = partitionTag;
    }

    /**
     * Passes all events to {@code consumer} through {@code deduplicator}, group by group, and empties the buffer.
     */
    void drain(EventDeduplicator deduplicator, GroupConsumer consumer)
    {
        if (size == 0) {
            return;
        }
        sortByGroup();
        size = 0;
        int from = 0;
        for (int i = 0; i < seenGroups.size(); i++) {
            int group = seenGroups.get(i);
            int end = groupOffsets[group];
            groupOffsets[group] = 0;
            while (from < end) {
                int count = Math.min(end - from, MIN_ROWS);
                fillDeduplicator(deduplicator, from, count);
                consumer.accept(group);
                from += count;
            }
        }
    }

    long getRetainedSizeInBytes()
    {
        long intCount = (long) groups.length + order.length + groupOffsets.length + seenGroups.buffer.length;
        return (long) rows.length * Long.BYTES + intCount * Integer.BYTES;
    }

    // A counting sort that visits only the groups in the buffer, since there may be millions of others
    private void sortByGroup()
    {
        if (order.length < size) {
            order = new int[groups.length];
        }
        if (groupOffsets.length <= groupBits) {
            groupOffsets = new int[Integer.highestOneBit(groupBits | 1) * 2];
        }
        seenGroups.elementsCount = 0;
        for (int row = 0; row < size; row++) {
            if (groupOffsets[groups[row]]++ == 0) {
                seenGroups.add(groups[row]);
            }
        }
        for (int i = 0, start = 0; i < seenGroups.size(); i++) {
            int count = groupOffsets[seenGroups.get(i)];
            groupOffsets[seenGroups.get(i)] = start;
            start += count;
        }
        for (int row = 0; row < size; row++) {
            order[groupOffsets[groups[row]]++] = row;
        }
    }

    private void fillDeduplicator(EventDeduplicator deduplicator, int from, int count)
    {
        deduplicator.reset(type, count);
        deduplicator.size = count;
        copyColumns(from, count, 0, deduplicator.keyHighs, deduplicator.keyLows, deduplicator.seconds);
        if (type.content() == ValueContent.ACTIVITY) {
            Arrays.fill(deduplicator.bits, 0, count, 0);
        }
        else {
            copyColumns(from, count, ACTIVITY_WIDTH, deduplicator.bits, deduplicator.sumHighs, deduplicator.partitionTags);
        }
    }

    private void copyColumns(int from, int count, int offset, long[] firstColumn, long[] secondColumn, long[] thirdColumn)
    {
        for (int entry = 0; entry < count; entry++) {
            int position = order[from + entry] * longsPerRow + offset;
            firstColumn[entry] = rows[position];
            secondColumn[entry] = rows[position + 1];
            thirdColumn[entry] = rows[position + 2];
        }
    }
}
