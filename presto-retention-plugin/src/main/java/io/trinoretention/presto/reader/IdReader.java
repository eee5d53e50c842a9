package io.trinoretention.presto.reader;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.type.DecimalType;
import com.facebook.presto.common.type.RealType;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.common.type.UuidType;
import io.airlift.slice.Slice;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserKey;

import java.math.BigDecimal;
import java.util.UUID;

import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;
import static java.util.Objects.requireNonNull;

/**
 * Converts the ids of one Presto type to keys. Each {@code read} method returns false if the id denotes a missing user. Not thread safe.
 */
public final class IdReader
{
    private final Type type;
    private final IdKind idKind;
    private final Class<?> javaType;
    private final UserKey key = new UserKey();

    public IdReader(Type type)
    {
        this.type = requireNonNull(type, "type is null");
        this.idKind = PrestoValues.toTypeName(type).getIdKind();
        this.javaType = type.getJavaType();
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

    public boolean read(Block block, int position)
    {
        if (javaType == long.class) {
            return read(type.getLong(block, position));
        }
        return javaType == double.class ? key.setDouble(type.getDouble(block, position)) : read(type.getSlice(block, position));
    }

    public boolean read(long id)
    {
        if (type instanceof RealType) {
            return key.setReal(Float.intBitsToFloat((int) id));
        }
        if (type instanceof DecimalType decimal && decimal.getScale() > 0) {
            return key.setDecimal(BigDecimal.valueOf(id, decimal.getScale()));
        }
        return key.setNumber(id);
    }

    public boolean read(Slice id)
    {
        return switch (idKind) {
            case TEXT -> key.setText(PrestoValues.getByteArray(id), PrestoValues.getByteArrayOffset(id), id.length());
            case VARBINARY -> key.setBytes(PrestoValues.getByteArray(id), PrestoValues.getByteArrayOffset(id), id.length());
            case NUMERIC -> key.setDecimal(PrestoValues.decodeLongDecimal(id, type));
            case UUID -> {
                // the byte order differs between Presto releases, so the engine does the conversion
                UUID uuid = UuidType.prestoUuidToJavaUuid(id);
                yield key.setUuid(uuid.getMostSignificantBits(), uuid.getLeastSignificantBits());
            }
        };
    }
}
