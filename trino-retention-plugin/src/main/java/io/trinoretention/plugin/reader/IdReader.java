package io.trinoretention.plugin.reader;

import io.airlift.slice.Slice;
import io.trino.spi.block.Int128ArrayBlock;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.Int128;
import io.trino.spi.type.RealType;
import io.trino.spi.type.Type;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserKey;

import java.math.BigDecimal;
import java.util.UUID;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.util.Objects.requireNonNull;

/**
 * Converts the ids of one Trino type to keys. Each {@code read} method returns false if the id denotes a missing user. Not thread safe.
 */
public final class IdReader
{
    private enum Encoding
    {
        BIGINT, SMALL_INTEGER, REAL, DOUBLE, DECIMAL, TEXT, BYTES, UUID
    }

    private final Type type;
    private final IdKind idKind;
    private final Encoding encoding;
    private final UserKey key = new UserKey();

    public IdReader(Type type)
    {
        this.type = requireNonNull(type, "type is null");
        this.idKind = TrinoTypes.toTypeName(type).getIdKind();
        this.encoding = switch (idKind) {
            case TEXT -> Encoding.TEXT;
            case VARBINARY -> Encoding.BYTES;
            case UUID -> Encoding.UUID;
            case NUMERIC -> switch (type) {
                case BigintType _ -> Encoding.BIGINT;
                case RealType _ -> Encoding.REAL;
                case DoubleType _ -> Encoding.DOUBLE;
                case DecimalType decimal -> decimal.isShort() && decimal.getScale() == 0 ? Encoding.BIGINT : Encoding.DECIMAL;
                default -> Encoding.SMALL_INTEGER;
            };
        };
    }

    public IdKind getIdKind()
    {
        return idKind;
    }

    /**
     * Returns the key of the id that was read last.
     */
    public UserKey getKey()
    {
        return key;
    }

    /**
     * Reads an id that is not NULL.
     */
    public boolean read(ValueBlock block, int position)
    {
        return switch (encoding) {
            case BIGINT -> key.setNumber(((LongArrayBlock) block).getLong(position));
            case TEXT, BYTES -> {
                VariableWidthBlock values = (VariableWidthBlock) block;
                Slice raw = values.getRawSlice();
                yield read(raw.byteArray(), raw.byteArrayOffset() + values.getRawSliceOffset(position), values.getSliceLength(position));
            }
            case UUID -> readUuid(((Int128ArrayBlock) block).getInt128High(position), ((Int128ArrayBlock) block).getInt128Low(position));
            case SMALL_INTEGER, REAL -> read(type.getLong(block, position));
            case DOUBLE -> read(type.getDouble(block, position));
            case DECIMAL -> ((DecimalType) type).isShort() ? read(type.getLong(block, position)) : read(type.getObject(block, position));
        };
    }

    // The next three overloads take an id in the stack representation that Trino passes to a scalar function

    public boolean read(long id)
    {
        if (encoding == Encoding.REAL) {
            return key.setReal(Float.intBitsToFloat((int) id));
        }
        return encoding == Encoding.DECIMAL ? key.setDecimal(BigDecimal.valueOf(id, ((DecimalType) type).getScale())) : key.setNumber(id);
    }

    public boolean read(double id)
    {
        return key.setDouble(id);
    }

    public boolean read(Object id)
    {
        if (id instanceof Int128 decimal) {
            int scale = ((DecimalType) type).getScale();
            boolean fitsLong = scale == 0 && decimal.getHigh() == decimal.getLow() >> 63;
            return fitsLong ? key.setNumber(decimal.getLow()) : key.setDecimal(new BigDecimal(decimal.toBigInteger(), scale));
        }
        Slice bytes = (Slice) id;
        if (encoding == Encoding.UUID) {
            return readUuid(bytes.getLong(0), bytes.getLong(Long.BYTES));
        }
        return read(bytes.byteArray(), bytes.byteArrayOffset(), bytes.length());
    }

    private boolean read(byte[] bytes, int offset, int length)
    {
        return encoding == Encoding.TEXT ? key.setText(bytes, offset, length) : key.setBytes(bytes, offset, length);
    }

    // Trino holds a UUID's bytes in big-endian order, and reads longs as little-endian
    private boolean readUuid(long firstHalf, long secondHalf)
    {
        return key.setUuid(Long.reverseBytes(firstHalf), Long.reverseBytes(secondHalf));
    }
}
