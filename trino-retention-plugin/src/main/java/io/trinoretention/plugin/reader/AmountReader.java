package io.trinoretention.plugin.reader;

import io.trino.spi.block.Int128ArrayBlock;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.RealType;
import io.trino.spi.type.Type;
import io.trinoretention.core.collection.MutableDecimal128;

import java.math.BigDecimal;

import static io.trino.spi.type.DoubleType.DOUBLE;
import static java.util.Objects.requireNonNull;

/**
 * Reads the numbers of one Trino type as amounts. Not thread safe.
 */
public final class AmountReader
{
    private final Type type;
    private final MutableDecimal128 amount = new MutableDecimal128();

    public AmountReader(Type type)
    {
        this.type = requireNonNull(type, "type is null");
        TrinoTypes.toTypeName(type).checkAmountType();
    }

    /**
     * Reads a number that is not NULL. The result is valid until the next call.
     */
    public MutableDecimal128 read(ValueBlock block, int position)
    {
        if (type instanceof DoubleType) {
            amount.setDouble(DOUBLE.getDouble(block, position));
        }
        else if (type instanceof RealType) {
            amount.setReal(Float.intBitsToFloat((int) type.getLong(block, position)));
        }
        else if (!(type instanceof DecimalType decimal)) {
            amount.setDecimal(type.getLong(block, position), 0);
        }
        else if (decimal.isShort()) {
            amount.setDecimal(((LongArrayBlock) block).getLong(position), decimal.getScale());
        }
        else {
            readLongDecimal((Int128ArrayBlock) block, position, decimal.getScale());
        }
        return amount;
    }

    private void readLongDecimal(Int128ArrayBlock block, int position, int scale)
    {
        long low = block.getInt128Low(position);
        if (block.getInt128High(position) == low >> 63) {
            amount.setDecimal(low, scale);
        }
        else {
            amount.setDecimal(new BigDecimal(block.getInt128(position).toBigInteger(), scale));
        }
    }
}
