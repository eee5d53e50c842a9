package io.trinoretention.plugin.scalar;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.DateTimeEncoding;
import io.trino.spi.type.RowType;
import io.trino.spi.type.TimeZoneKey;
import io.trino.spi.type.Type;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * Converts between Java values and the arrays that the hidden functions of a store take and return.
 */
final class BlockValues
{
    private static final ArrayType BIGINT_ARRAY = new ArrayType(BIGINT);

    private BlockValues() {}

    /**
     * Reads an {@code array(array(bigint))} whose rows each have {@code width} numbers. NULL has no rows.
     */
    static List<long[]> readRows(Block array, int width)
    {
        List<long[]> rows = new ArrayList<>();
        for (int position = 0; array != null && position < array.getPositionCount(); position++) {
            Block row = BIGINT_ARRAY.getObject(array, position);
            if (array.isNull(position) || row.getPositionCount() != width || IntStream.range(0, width).anyMatch(row::isNull)) {
                throw invalidArgument("Element %s of the array must have %s numbers that are not NULL".formatted(position + 1, width));
            }
            rows.add(IntStream.range(0, width).mapToLong(index -> BIGINT.getLong(row, index)).toArray());
        }
        return rows;
    }

    /**
     * Returns an array of {@code type}. Each value is in the type's native representation, or null.
     */
    static Block toArray(Type type, List<?> values)
    {
        BlockBuilder builder = type.createBlockBuilder(null, values.size());
        values.forEach(value -> writeNativeValue(type, builder, value));
        return builder.build();
    }

    static <T> Block toRowArray(List<Type> fieldTypes, List<T> rows, Function<T, List<Object>> toFields)
    {
        RowBlockBuilder builder = RowType.anonymous(fieldTypes).createBlockBuilder(null, rows.size());
        for (T row : rows) {
            List<Object> fields = toFields.apply(row);
            builder.buildEntry(fieldBuilders -> {
                for (int index = 0; index < fields.size(); index++) {
                    writeNativeValue(fieldTypes.get(index), fieldBuilders.get(index), fields.get(index));
                }
            });
        }
        return builder.build();
    }

    static Long toNullable(OptionalLong value)
    {
        return value.isPresent() ? value.orElseThrow() : null;
    }

    static Long toTimestampWithZone(Optional<Instant> instant)
    {
        return instant.map(value -> DateTimeEncoding.packDateTimeWithZone(value.toEpochMilli(), TimeZoneKey.UTC_KEY)).orElse(null);
    }

    static Optional<byte[]> findBytes(Block block, int position)
    {
        return block.isNull(position) ? Optional.empty() : Optional.of(VARBINARY.getSlice(block, position).getBytes());
    }
}
