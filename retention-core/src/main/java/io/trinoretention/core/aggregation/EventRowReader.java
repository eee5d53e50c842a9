package io.trinoretention.core.aggregation;

import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.time.EventTimes;

/**
 * The row rule of every form and engine: a row without a user or a time is skipped whole, and its remaining columns are not read.
 * Not thread safe.
 *
 * @param <B> the engine's block of column values
 */
public abstract class EventRowReader<B>
{
    private long second;
    private MutableDecimal128 amount;

    /**
     * Reads an id and a time that are not NULL. Returns false if the row is skipped.
     */
    public final boolean readEvent(B ids, int idPosition, B times, int timePosition)
    {
        second = readUserKey(ids, idPosition) ? readSecond(times, timePosition) : EventTimes.MISSING;
        return second != EventTimes.MISSING;
    }

    /**
     * Reads an id, a time and an amount that are not NULL. Returns false if the row is skipped.
     */
    public final boolean readEvent(B ids, int idPosition, B times, int timePosition, B amounts, int amountPosition)
    {
        if (!readEvent(ids, idPosition, times, timePosition)) {
            return false;
        }
        amount = readAmount(amounts, amountPosition);
        return true;
    }

    /**
     * Returns the wall-clock second of the last row that was not skipped.
     */
    public final long getSecond()
    {
        return second;
    }

    /**
     * Returns the last amount that was read. It is valid until the next row.
     */
    public final MutableDecimal128 getAmount()
    {
        return amount;
    }

    /**
     * Returns false if the id denotes a missing user.
     */
    protected abstract boolean readUserKey(B ids, int position);

    protected abstract long readSecond(B times, int position);

    protected abstract MutableDecimal128 readAmount(B amounts, int position);
}
