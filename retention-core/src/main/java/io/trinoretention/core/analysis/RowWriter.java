package io.trinoretention.core.analysis;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.collection.MutableDecimal128;

/**
 * Receives the rows of a result, one column at a time. Each engine has an implementation.
 */
public interface RowWriter
{
    /**
     * Writes an integer, or a date as its epoch day.
     */
    RowWriter writeLong(long value);

    RowWriter writeTimestamp(long second);

    RowWriter writeDouble(double value);

    RowWriter writeBoolean(boolean value);

    RowWriter writeText(String value);

    RowWriter writeAmount(MutableDecimal128 value);

    RowWriter writeKey(long high, long low);

    RowWriter writeLongs(LongArrayList values);

    RowWriter writeNull();

    /**
     * Writes all segment columns.
     */
    RowWriter writeSegment(int segment);

    void endRow();

    /**
     * Returns true if the caller must yield, so that the buffered rows can be output.
     */
    boolean isFull();
}
