package io.trinoretention.plugin.reader;

import io.airlift.slice.Slice;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.schema.ColumnTypeName;
import io.trinoretention.core.schema.ResultColumn;

import java.util.UUID;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_SECOND;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.RetentionException.invalidInput;

public final class TrinoTypes
{
    private TrinoTypes() {}

    public static ColumnTypeName toTypeName(Type type)
    {
        return new ColumnTypeName(type.getDisplayName(), type.isOrderable());
    }

    public static Type toTrinoType(ResultColumn column)
    {
        return toTrinoType(column.type());
    }

    public static Type toTrinoType(ResultColumn.Type type)
    {
        return switch (type) {
            case DATE -> DATE;
            case TIMESTAMP -> TimestampType.TIMESTAMP_SECONDS;
            case INTEGER -> INTEGER;
            case BIGINT -> BIGINT;
            case DOUBLE -> DOUBLE;
            case BOOLEAN -> BOOLEAN;
            case TEXT -> VARCHAR;
            case AMOUNT -> DecimalType.createDecimalType(MutableDecimal128.PRECISION, MutableDecimal128.SCALE);
            case KEY -> UuidType.UUID;
            case DATES -> new ArrayType(DATE);
            case INTEGERS -> new ArrayType(INTEGER);
        };
    }

    public static Slice toUuid(long high, long low)
    {
        return UuidType.javaUuidToTrinoUuid(new UUID(high, low));
    }

    public static long toTimestamp(long second)
    {
        if (Math.abs(second) > Long.MAX_VALUE / MICROSECONDS_PER_SECOND) {
            throw invalidInput("event_time is %s seconds from 1970, in a year that a timestamp cannot hold. Filter out such rows".formatted(second));
        }
        return second * MICROSECONDS_PER_SECOND;
    }
}
