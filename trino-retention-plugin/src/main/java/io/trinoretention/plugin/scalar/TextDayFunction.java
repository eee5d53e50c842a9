package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.trino.spi.TrinoException;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.store.event.PartitionIds;

import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * Like {@link DayFunction}, but takes invalid text for undated. Trino's {@code try} is not deterministic, so with it Trino would parse
 * a partition's text again for each row, and prune no partition.
 */
@ScalarFunction(value = "retention_text_day", hidden = true)
public final class TextDayFunction
{
    private final DayFunction dayFunction = new DayFunction();

    @SqlType(StandardTypes.BIGINT)
    public long parseDay(@SqlType(StandardTypes.VARCHAR) Slice text)
    {
        try {
            return dayFunction.day(VARCHAR, text);
        }
        catch (TrinoException _) {
            return PartitionIds.UNDATED;
        }
    }
}
