package io.trinoretention.core.format;

import com.google.common.collect.Lists;
import io.trinoretention.core.collection.IntRange;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.collection.RadixSorter;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Entries with an array for each field, so that work on them runs in short loops without unpredictable branches. A field that is not used takes no memory.
 */
@SuppressWarnings("EnumOrdinal") // the order of the arrays is never stored
public final class EventColumns
{
    private static final EventField[] FIELDS = EventField.values();
    private static final int[] UNUSED = {};

    private final int[][] columns = new int[FIELDS.length][];
    // The high and the low half for each row. It can be shorter than that, and the rows past its end have no amount.
    private long[] amounts = {};
    private int capacity;
    private int size;

    public EventColumns(int capacity)
    {
        this.capacity = capacity;
        Arrays.fill(columns, UNUSED);
    }

    /**
     * Returns the values of a field, which the caller may modify. The array is valid until rows are added or selected.
     */
    public int[] getColumn(EventField field)
    {
        if (columns[field.ordinal()].length < capacity) {
            columns[field.ordinal()] = Arrays.copyOf(columns[field.ordinal()], capacity);
        }
        return columns[field.ordinal()];
    }

    /**
     * Appends rows without an amount, whose fields the caller must set. Returns the first of them.
     */
    public int addRows(int count)
    {
        if (count > capacity - size) {
            capacity = Math.max(Math.addExact(size, count), size + size / 2);
        }
        size += count;
        return size - count;
    }

    public boolean hasAmounts()
    {
        return amounts.length > 0;
    }

    public void readAmount(int row, MutableDecimal128 amount)
    {
        if (2 * row < amounts.length) {
            amount.set(amounts[2 * row], amounts[2 * row + 1]);
        }
        else {
            amount.clear();
        }
    }

    public void setAmount(int row, MutableDecimal128 amount)
    {
        if (2 * row >= amounts.length) {
            if (amount.isZero()) {
                return;
            }
            amounts = Arrays.copyOf(amounts, 2 * capacity);
        }
        amounts[2 * row] = amount.getHigh();
        amounts[2 * row + 1] = amount.getLow();
    }

    /**
     * Replaces the rows from {@code fromRow} on by the first {@code count} of {@code rows}, which must all be among them.
     */
    public void selectRows(int fromRow, int[] rows, int count)
    {
        int[] selected = new int[count];
        for (EventField field : FIELDS) {
            if (columns[field.ordinal()].length > 0 && !IntRange.isConstant(getColumn(field), fromRow, size)) {
                copyValues(field, rows, 0, count, selected);
                System.arraycopy(selected, 0, getColumn(field), fromRow, count);
            }
        }
        if (hasAmounts()) {
            selectAmounts(fromRow, rows, count);
        }
        size = fromRow + count;
    }

    /**
     * Copies a field of the rows at the indexes from {@code from} up to {@code to} in {@code rows}, to the start of {@code target}.
     */
    public void copyValues(EventField field, int[] rows, int from, int to, int[] target)
    {
        int[] column = getColumn(field);
        for (int index = from; index < to; index++) {
            target[index - from] = column[rows[index]];
        }
    }

    /**
     * Sorts the rows by {@code fields}, and keeps the order of those that are equal in them.
     */
    public void sort(List<EventField> fields)
    {
        selectRows(0, RadixSorter.sort(Lists.transform(fields, this::getColumn), 0, size), size);
    }

    public int size()
    {
        return size;
    }

    public long getRetainedSizeInBytes()
    {
        return Stream.of(columns).mapToLong(column -> column.length).sum() * Integer.BYTES + (long) amounts.length * Long.BYTES;
    }

    private void selectAmounts(int fromRow, int[] rows, int count)
    {
        if (amounts.length < 2 * size) {
            amounts = Arrays.copyOf(amounts, 2 * capacity);
        }
        // its tail clears the amounts of the rows that are dropped
        long[] selected = new long[2 * (size - fromRow)];
        for (int index = 0; index < count; index++) {
            selected[2 * index] = amounts[2 * rows[index]];
            selected[2 * index + 1] = amounts[2 * rows[index] + 1];
        }
        System.arraycopy(selected, 0, amounts, 2 * fromRow, selected.length);
    }
}
