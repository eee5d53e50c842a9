package io.trinoretention.presto.reader;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.type.DecimalType;
import com.facebook.presto.common.type.Decimals;
import com.facebook.presto.common.type.DoubleType;
import com.facebook.presto.common.type.RealType;
import com.facebook.presto.common.type.Type;
import io.airlift.slice.Slice;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.schema.ColumnTypeName;

import java.math.BigDecimal;

import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;
import static com.facebook.presto.common.type.VarcharType.VARCHAR;

/**
 * Reads values from Presto's blocks and slices.
 */
public final class PrestoValues
{
    private PrestoValues() {}

    public static ColumnTypeName toTypeName(Type type)
    {
        return new ColumnTypeName(type.getDisplayName(), type.isOrderable());
    }

    /**
     * Returns null if the value at {@code position} is NULL.
     */
    public static byte[] getNullableBytes(Block block, int position)
    {
        return block.isNull(position) ? null : VARBINARY.getSlice(block, position).getBytes();
    }

    /**
     * Returns null if the value at {@code position} is NULL.
     */
    public static String getNullableText(Block block, int position)
    {
        return block.isNull(position) ? null : VARCHAR.getSlice(block, position).toStringUtf8();
    }

    public static void readAmount(Type type, Block block, int position, MutableDecimal128 amount)
    {
        if (type instanceof DoubleType) {
            amount.setDouble(type.getDouble(block, position));
        }
        else if (type instanceof RealType) {
            amount.setReal(Float.intBitsToFloat((int) type.getLong(block, position)));
        }
        else if (type.getJavaType() == long.class) {
            amount.setDecimal(type.getLong(block, position), type instanceof DecimalType decimal ? decimal.getScale() : 0);
        }
        else {
            amount.setDecimal(decodeLongDecimal(type.getSlice(block, position), type));
        }
    }

    static BigDecimal decodeLongDecimal(Slice value, Type type)
    {
        return new BigDecimal(Decimals.decodeUnscaledValue(value), ((DecimalType) type).getScale());
    }

    // An off-heap slice is copied
    static byte[] getByteArray(Slice slice)
    {
        return slice.hasByteArray() ? slice.byteArray() : slice.getBytes();
    }

    static int getByteArrayOffset(Slice slice)
    {
        return slice.hasByteArray() ? slice.byteArrayOffset() : 0;
    }
}
