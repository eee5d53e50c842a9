package io.trinoretention.core.oracle;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.MutableDecimal128;

/**
 * Discards all rows without allocating memory.
 */
public final class DiscardingRowWriter
        implements RowWriter
{
    @Override
    public RowWriter writeLong(long value)
    {
        return this;
    }

    @Override
    public RowWriter writeTimestamp(long second)
    {
        return this;
    }

    @Override
    public RowWriter writeDouble(double value)
    {
        return this;
    }

    @Override
    public RowWriter writeBoolean(boolean value)
    {
        return this;
    }

    @Override
    public RowWriter writeText(String value)
    {
        return this;
    }

    @Override
    public RowWriter writeAmount(MutableDecimal128 value)
    {
        return this;
    }

    @Override
    public RowWriter writeKey(long high, long low)
    {
        return this;
    }

    @Override
    public RowWriter writeLongs(LongArrayList values)
    {
        return this;
    }

    @Override
    public RowWriter writeNull()
    {
        return this;
    }

    @Override
    public RowWriter writeSegment(int segment)
    {
        return this;
    }

    @Override
    public void endRow() {}

    @Override
    public boolean isFull()
    {
        return false;
    }
}
