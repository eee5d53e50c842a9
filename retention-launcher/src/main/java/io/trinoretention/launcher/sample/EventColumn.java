package io.trinoretention.launcher.sample;

import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;

import java.util.function.IntToLongFunction;

import static java.lang.Math.toIntExact;

/**
 * A column of generated events.
 *
 * @param parquetField the column's line in a Parquet schema
 */
public record EventColumn(String name, String sqlType, String parquetField, ValueWriter writer)
{
    interface ValueWriter
    {
        void write(RecordConsumer consumer, int user, long epochSecond);
    }

    public interface ValueGenerator<T>
    {
        T generate(int user, long epochSecond);
    }

    public static EventColumn ofVarchar(String name, ValueGenerator<String> value)
    {
        ValueWriter writer = (consumer, user, second) -> consumer.addBinary(Binary.fromString(value.generate(user, second)));
        return new EventColumn(name, "varchar", "optional binary %s (STRING);".formatted(name), writer);
    }

    public static EventColumn ofBigint(String name, IntToLongFunction value)
    {
        ValueWriter writer = (consumer, user, _) -> consumer.addLong(value.applyAsLong(user));
        return new EventColumn(name, "bigint", "optional int64 %s;".formatted(name), writer);
    }

    public static EventColumn ofDecimal(String name, ValueGenerator<Long> cents)
    {
        ValueWriter writer = (consumer, user, second) -> consumer.addLong(cents.generate(user, second));
        return new EventColumn(name, "decimal(10,2)", "optional int64 %s (DECIMAL(10,2));".formatted(name), writer);
    }

    public static EventColumn ofTimestamp(String name)
    {
        ValueWriter writer = (consumer, _, second) -> consumer.addLong(second * 1000);
        return new EventColumn(name, "timestamp(3)", "optional int64 %s (TIMESTAMP(MILLIS,false));".formatted(name), writer);
    }

    public static EventColumn ofDate(String name)
    {
        ValueWriter writer = (consumer, _, second) -> consumer.addInteger(toIntExact(second / 86_400));
        return new EventColumn(name, "date", "optional int32 %s (DATE);".formatted(name), writer);
    }
}
