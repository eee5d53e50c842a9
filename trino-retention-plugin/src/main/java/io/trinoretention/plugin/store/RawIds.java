package io.trinoretention.plugin.store;

import com.google.common.primitives.Longs;
import io.trino.spi.type.UuidType;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserIdList;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.schema.ColumnTypeName;
import io.trinoretention.plugin.sql.Sql;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Converts between user ids and their bytes in a {@link UserIdList}.
 */
final class RawIds
{
    private RawIds() {}

    // An id that does not convert belongs to a row that is skipped or refused
    static Sql encode(Sql id, ColumnTypeName type)
    {
        return switch (type.getIdKind()) {
            case NUMERIC -> Sql.template("to_big_endian_64(try_cast(${id} AS bigint))").bind("id", id).build();
            case TEXT -> Sql.call("to_utf8", type.getBaseName().equals("char") ? Sql.call("rtrim", Sql.cast(id, VARCHAR), Sql.of("' '")) : id);
            case VARBINARY -> id;
            case UUID -> Sql.cast(id, VARBINARY);
        };
    }

    static Sql decode(Sql bytes, IdKind idKind)
    {
        return switch (idKind) {
            case NUMERIC -> Sql.call("from_big_endian_64", bytes);
            case TEXT -> Sql.call("from_utf8", bytes);
            case VARBINARY -> bytes;
            case UUID -> Sql.cast(bytes, UuidType.UUID);
        };
    }

    /**
     * Returns the key of an id as an operator types it, in hex for varbinary, or empty if no id of this kind reads so.
     */
    static Optional<UserKey> parseKey(String text, IdKind idKind)
    {
        try {
            byte[] bytes = switch (idKind) {
                case NUMERIC -> Longs.toByteArray(new BigDecimal(text.strip()).longValueExact());
                case TEXT -> text.getBytes(UTF_8);
                case VARBINARY -> HexFormat.of().parseHex(text.strip());
                case UUID -> UuidType.javaUuidToTrinoUuid(UUID.fromString(text.strip())).getBytes();
            };
            UserKey key = new UserKey();
            UserIdList.computeKey(idKind, bytes, key);
            return Optional.of(key);
        }
        catch (IllegalArgumentException | ArithmeticException _) {
            return Optional.empty();
        }
    }
}
