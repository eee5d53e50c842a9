package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.time.PartitionDayParser;

import static io.trinoretention.plugin.error.RetentionErrorCode.toTrinoException;

/**
 * The hidden functions that convert a partition value to an epoch day, which is 0 if the value is missing.
 * Their last argument is the column name for error messages.
 */
public abstract class PartitionDayFunction
{
    private static final String NAME = "retention_partition_day";

    private Slice cachedColumnName;
    private PartitionDayParser cachedParser;

    @ScalarFunction(value = NAME, hidden = true)
    public static final class FromText
            extends PartitionDayFunction
    {
        @SqlType(StandardTypes.BIGINT)
        public long parse(@SqlType(StandardTypes.VARCHAR) Slice value, @SqlType(StandardTypes.VARCHAR) Slice columnName)
        {
            try {
                return getParser(columnName).parseText(value.byteArray(), value.byteArrayOffset(), value.length());
            }
            catch (RetentionException e) {
                throw toTrinoException(e);
            }
        }
    }

    @ScalarFunction(value = NAME, hidden = true)
    public static final class FromYyyymmdd
            extends PartitionDayFunction
    {
        @SqlType(StandardTypes.BIGINT)
        public long parse(@SqlType(StandardTypes.BIGINT) long value, @SqlType(StandardTypes.VARCHAR) Slice columnName)
        {
            try {
                return getParser(columnName).parseYyyymmdd(value);
            }
            catch (RetentionException e) {
                throw toTrinoException(e);
            }
        }
    }

    @ScalarFunction(value = NAME, hidden = true)
    public static final class FromParts
            extends PartitionDayFunction
    {
        @SqlType(StandardTypes.BIGINT)
        public long combine(
                @SqlType(StandardTypes.BIGINT) long year,
                @SqlType(StandardTypes.BIGINT) long month,
                @SqlType(StandardTypes.BIGINT) long day,
                @SqlType(StandardTypes.VARCHAR) Slice columnNames)
        {
            try {
                return getParser(columnNames).combineParts(year, month, day);
            }
            catch (RetentionException e) {
                throw toTrinoException(e);
            }
        }
    }

    /**
     * Converts text to an argument of {@link FromParts}.
     */
    @ScalarFunction(value = "retention_partition_part", hidden = true)
    public static final class ParsePart
            extends PartitionDayFunction
    {
        @SqlNullable
        @SqlType(StandardTypes.BIGINT)
        public Long parse(@SqlType(StandardTypes.VARCHAR) Slice value, @SqlType(StandardTypes.VARCHAR) Slice columnName)
        {
            try {
                long part = getParser(columnName).parsePart(value.byteArray(), value.byteArrayOffset(), value.length());
                return part == PartitionDayParser.NULL_PART ? null : part;
            }
            catch (RetentionException e) {
                throw toTrinoException(e);
            }
        }
    }

    final PartitionDayParser getParser(Slice columnName)
    {
        if (!columnName.equals(cachedColumnName)) {
            cachedParser = new PartitionDayParser(columnName.toStringUtf8());
            cachedColumnName = columnName;
        }
        return cachedParser;
    }
}
