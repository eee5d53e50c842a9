package io.trinoretention.presto.reader;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.type.Type;
import io.trinoretention.core.aggregation.EventRowReader;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserKey;

import static java.util.Objects.requireNonNull;

/**
 * Reads event rows from Presto's blocks. Not thread safe.
 */
public final class EventReader
        extends EventRowReader<Block>
{
    private final IdReader idReader;
    private final TimeReader timeReader;
    private final Type amountType;
    private final MutableDecimal128 amount = new MutableDecimal128();

    public EventReader(Type idType, Type timeType, Type amountType)
    {
        this.amountType = requireNonNull(amountType, "amountType is null");
        PrestoValues.toTypeName(amountType).checkAmountType();
        this.idReader = new IdReader(idType);
        this.timeReader = new TimeReader(timeType);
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
    protected boolean readUserKey(Block ids, int position)
    {
        return idReader.read(ids, position);
    }

    @Override
    protected long readSecond(Block times, int position)
    {
        return timeReader.read(times, position);
    }

    @Override
    protected MutableDecimal128 readAmount(Block amounts, int position)
    {
        PrestoValues.readAmount(amountType, amounts, position, amount);
        return amount;
    }
}
