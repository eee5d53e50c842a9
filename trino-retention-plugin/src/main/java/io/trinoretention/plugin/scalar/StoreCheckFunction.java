package io.trinoretention.plugin.scalar;

import com.google.common.base.Splitter;
import io.airlift.slice.Slice;
import io.trino.spi.TrinoException;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;

import static io.trino.spi.StandardErrorCode.GENERIC_USER_ERROR;
import static java.util.Objects.requireNonNullElse;

/**
 * Recognizes a damaged store by its row counts. One call takes less time to plan than the same check in SQL. It is free to change.
 */
@ScalarFunction(value = "retention_check_store", hidden = true)
public final class StoreCheckFunction
{
    private StoreCheckFunction() {}

    /**
     * Returns true, or fails. The counts are of the store's rows of {@code kinds}, together with the rows that record their numbers.
     *
     * @param kinds separated by commas
     * @param markedRowCount the rows in which the marker column is not NULL
     * @param recordCount the rows that record a number
     * @param expectedRowCount the sum of those numbers
     */
    @SqlType(StandardTypes.BOOLEAN)
    public static boolean checkStore(
            @SqlType(StandardTypes.VARCHAR) Slice kinds,
            @SqlType(StandardTypes.VARCHAR) Slice restoreAdvice,
            @SqlType(StandardTypes.BIGINT) long rowCount,
            @SqlType(StandardTypes.BIGINT) long markedRowCount,
            @SqlType(StandardTypes.BIGINT) long recordCount,
            @SqlNullable @SqlType(StandardTypes.BIGINT) Long expectedRowCount)
    {
        // a rollback keeps the newest column names, and its rows have NULL in a marker that is newer than they are
        if (markedRowCount < rowCount) {
            throw new TrinoException(GENERIC_USER_ERROR, "The store was rolled back to a snapshot that has other columns. " + restoreAdvice.toStringUtf8());
        }
        int kindCount = Splitter.on(',').splitToList(kinds.toStringUtf8()).size();
        long expected = requireNonNullElse(expectedRowCount, 0L);
        if (recordCount != kindCount || rowCount - recordCount != expected) {
            throw new TrinoException(GENERIC_USER_ERROR, ("The store is damaged. Rows of kind %s: found %s, expected %s. Row counts: found %s, expected %s. " +
                    "Rows were deleted or inserted by something other than a refresh. %s")
                    .formatted(kinds.toStringUtf8(), rowCount - recordCount, expected, recordCount, kindCount, restoreAdvice.toStringUtf8()));
        }
        return true;
    }
}
