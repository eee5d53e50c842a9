package io.trinoretention.core.store.event;

import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.format.ValueWriter;
import io.trinoretention.core.scan.EventCounts;
import io.trinoretention.core.scan.ScanInputCollector;
import io.trinoretention.core.time.BucketUnit;

/**
 * Converts a range of rows, which are entries of one user, to that user's part of a value.
 */
public final class UserValueEncoder
{
    private final EventColumns entries;
    private final int[] days;
    private final int[] seconds;
    private final int[] flags;
    private final TimeBucketSet daySet = new TimeBucketSet();
    private final AmountList amounts = new AmountList();
    private final MutableDecimal128 amount = new MutableDecimal128();

    /**
     * @param entries to which no rows are added any more
     */
    public UserValueEncoder(EventColumns entries)
    {
        this.entries = entries;
        this.days = entries.getColumn(EventField.DAY);
        this.seconds = entries.getColumn(EventField.SECOND_OF_DAY);
        this.flags = entries.getColumn(EventField.FLAGS);
    }

    public static ValueWriter createWriter(ValueContent content, IdKind idKind)
    {
        return new ValueWriter(new ValueType(content, idKind, Resolution.DAY), ScanInputCollector.MAX_IN_MEMORY_VALUE_BYTES);
    }

    /**
     * Writes the days of the entries that have all of {@code requiredFlags}. Returns false if there is none.
     */
    public boolean writeActivity(long keyHigh, long keyLow, int fromRow, int toRow, int requiredFlags, ValueWriter out)
    {
        long firstSecond = Long.MAX_VALUE;
        for (int row = fromRow; row < toRow; row++) {
            if ((flags[row] & requiredFlags) == requiredFlags) {
                daySet.add(days[row]);
                firstSecond = Math.min(firstSecond, (long) days[row] * BucketUnit.SECONDS_PER_DAY + seconds[row]);
            }
        }
        if (firstSecond == Long.MAX_VALUE) {
            return false;
        }
        out.writeActivity(keyHigh, keyLow, firstSecond, daySet);
        daySet.clear();
        return true;
    }

    public void writeAmounts(long keyHigh, long keyLow, int fromRow, int toRow, ValueWriter out)
    {
        amounts.clear();
        for (int row = fromRow; row < toRow; row++) {
            entries.readAmount(row, amount);
            if (!amount.isZero()) {
                amounts.add(BucketUnit.DAY.getFirstSecond(days[row]), 0, amount.getHigh(), amount.getLow());
            }
        }
        out.writeAmounts(keyHigh, keyLow, amounts);
    }

    void writeRowCounts(long keyHigh, long keyLow, int fromRow, int toRow, ValueWriter out)
    {
        int[] rowCounts = entries.getColumn(EventField.ROW_COUNT);
        amounts.clear();
        for (int row = fromRow; row < toRow; row++) {
            amounts.add(BucketUnit.DAY.getFirstSecond(days[row]), 0, 0, EventCounts.toUnscaledAmount(rowCounts[row]));
        }
        out.writeAmounts(keyHigh, keyLow, amounts);
    }
}
