package io.trinoretention.plugin.scalar;

import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.EventTimes;

/**
 * Returns the epoch day of a time, or {@link PartitionIds#UNDATED} if it is missing. The views of declared sources use it.
 */
@ScalarFunction(value = "retention_day", hidden = true)
public final class DayFunction
{
    private final ScalarArgumentReader argumentReader = new ScalarArgumentReader();

    @TypeParameter("T")
    public DayFunction() {}

    @TypeParameter("T")
    @SqlType(StandardTypes.BIGINT)
    public long day(@TypeParameter("T") Type type, @SqlType("T") long time)
    {
        return toEpochDay(argumentReader.readSecond(type, time));
    }

    @TypeParameter("T")
    @SqlType(StandardTypes.BIGINT)
    public long day(@TypeParameter("T") Type type, @SqlType("T") Object time)
    {
        return toEpochDay(argumentReader.readSecond(type, time));
    }

    private static long toEpochDay(long second)
    {
        return second == EventTimes.MISSING ? PartitionIds.UNDATED : BucketUnit.DAY.toBucket(second);
    }
}
