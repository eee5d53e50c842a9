package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

@ScalarFunction("retention_time")
@Description("The wall-clock time of an event in a zone, regardless of the session zone. A time without a zone is UTC, and a date is not converted")
public final class TimeFunction
{
    private static final String TIMESTAMP = "timestamp(0)";

    private final ScalarArgumentReader argumentReader = new ScalarArgumentReader();

    @TypeParameter("T")
    public TimeFunction() {}

    @TypeParameter("T")
    @SqlNullable
    @SqlType(TIMESTAMP)
    public Long time(@TypeParameter("T") Type type, @SqlType("T") long time, @SqlType(StandardTypes.VARCHAR) Slice zone)
    {
        return argumentReader.readTimestamp(type, time, zone);
    }

    @TypeParameter("T")
    @SqlNullable
    @SqlType(TIMESTAMP)
    public Long time(@TypeParameter("T") Type type, @SqlType("T") Object time, @SqlType(StandardTypes.VARCHAR) Slice zone)
    {
        return argumentReader.readTimestamp(type, time, zone);
    }

    @TypeParameter("T")
    @SqlNullable
    @SqlType(TIMESTAMP)
    public Long time(@TypeParameter("T") Type type, @SqlType("T") double time, @SqlType(StandardTypes.VARCHAR) Slice zone)
    {
        return time(type, Double.valueOf(time), zone);
    }

    @TypeParameter("T")
    @SqlNullable
    @SqlType(TIMESTAMP)
    public Long time(@TypeParameter("T") Type type, @SqlType("T") boolean time, @SqlType(StandardTypes.VARCHAR) Slice zone)
    {
        return time(type, Boolean.valueOf(time), zone);
    }
}
