package io.trinoretention.plugin.reader;

import io.trino.spi.block.ValueBlock;
import io.trino.spi.type.Type;
import io.trinoretention.core.aggregation.EventRowReader;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserKey;

import static io.trino.spi.type.BigintType.BIGINT;

/**
 * Reads event rows from Trino's blocks. Not thread safe.
 */
public final class EventReader
        extends EventRowReader<ValueBlock>
{
    private final IdReader idReader;
    private final TimeReader timeReader;
    private final AmountReader amountReader;

    /**
     * Creates a reader for rows without an amount.
     */
    public EventReader(Type idType, Type timeType)
    {
        this(idType, timeType, BIGINT);
    }

    public EventReader(Type idType, Type timeType, Type amountType)
    {
        this.idReader = new IdReader(idType);
        this.timeReader = new TimeReader(timeType);
        this.amountReader = new AmountReader(amountType);
    }

    public IdKind getIdKind()
    {
        return idReader.getIdKind();
    }

    public UserKey getKey()
    {
        return idReader.getKey();
    }

    @Override
    protected boolean readUserKey(ValueBlock ids, int position)
    {
        return idReader.read(ids, position);
    }

    @Override
    protected long readSecond(ValueBlock times, int position)
    {
        return timeReader.read(times, position);
    }

    @Override
    protected MutableDecimal128 readAmount(ValueBlock amounts, int position)
    {
        return amountReader.read(amounts, position);
    }
}
