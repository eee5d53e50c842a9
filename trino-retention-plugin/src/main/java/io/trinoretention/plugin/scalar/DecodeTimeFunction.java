package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.time.EventTimes;
import io.trinoretention.core.time.TimeDecoder;
import io.trinoretention.core.time.TimeEncoding;
import io.trinoretention.plugin.reader.TrinoTypes;

import static io.trino.spi.type.StandardTypes.BIGINT;
import static io.trino.spi.type.StandardTypes.DOUBLE;
import static io.trino.spi.type.StandardTypes.VARCHAR;
import static io.trinoretention.plugin.error.RetentionErrorCode.toTrinoException;

/**
 * The hidden functions that apply {@code time_encoding}. Their arguments are the value, the encoding and the column name for error messages.
 * They return NULL for a missing time.
 */
public abstract class DecodeTimeFunction
{
    private static final String NAME = "retention_decode_time";
    private static final String TIMESTAMP = "timestamp(0)";

    private Slice cachedEncoding;
    private Slice cachedColumnName;
    private TimeDecoder cachedDecoder;

    @ScalarFunction(value = NAME, hidden = true)
    public static final class FromBigint
            extends DecodeTimeFunction
    {
        @SqlNullable
        @SqlType(TIMESTAMP)
        public Long decode(@SqlType(BIGINT) long value, @SqlType(VARCHAR) Slice encoding, @SqlType(VARCHAR) Slice columnName)
        {
            try {
                return toTimestamp(getDecoder(encoding, columnName).decode(value));
            }
            catch (RetentionException e) {
                throw toTrinoException(e);
            }
        }
    }

    @ScalarFunction(value = NAME, hidden = true)
    public static final class FromDouble
            extends DecodeTimeFunction
    {
        @SqlNullable
        @SqlType(TIMESTAMP)
        public Long decode(@SqlType(DOUBLE) double value, @SqlType(VARCHAR) Slice encoding, @SqlType(VARCHAR) Slice columnName)
        {
            try {
                return toTimestamp(getDecoder(encoding, columnName).decode(value));
            }
            catch (RetentionException e) {
                throw toTrinoException(e);
            }
        }
    }

    @ScalarFunction(value = NAME, hidden = true)
    public static final class FromText
            extends DecodeTimeFunction
    {
        @SqlNullable
        @SqlType(TIMESTAMP)
        public Long decode(@SqlType(VARCHAR) Slice value, @SqlType(VARCHAR) Slice encoding, @SqlType(VARCHAR) Slice columnName)
        {
            try {
                return toTimestamp(getDecoder(encoding, columnName).decode(value.byteArray(), value.byteArrayOffset(), value.length()));
            }
            catch (RetentionException e) {
                throw toTrinoException(e);
            }
        }
    }

    final TimeDecoder getDecoder(Slice encoding, Slice columnName)
    {
        // Trino passes the same instance of a constant for every row, for which equals returns immediately
        if (!encoding.equals(cachedEncoding) || !columnName.equals(cachedColumnName)) {
            cachedDecoder = new TimeDecoder(SqlText.parseEnum(TimeEncoding.class, "time_encoding", encoding.toStringUtf8()), columnName.toStringUtf8());
            cachedEncoding = encoding;
            cachedColumnName = columnName;
        }
        return cachedDecoder;
    }

    private static Long toTimestamp(long second)
    {
        return second == EventTimes.MISSING ? null : TrinoTypes.toTimestamp(second);
    }
}
