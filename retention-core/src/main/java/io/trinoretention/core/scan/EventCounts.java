package io.trinoretention.core.scan;

import com.google.common.math.LongMath;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;

import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * Converts between row counts and the amounts that hold them, as {@code retention_amounts(user_id, event_time, 1)} builds them.
 */
public final class EventCounts
{
    private static final long UNSCALED_ONE = LongMath.pow(10, MutableDecimal128.SCALE);

    private EventCounts() {}

    public static long toUnscaledAmount(long rowCount)
    {
        return Math.multiplyExact(rowCount, UNSCALED_ONE);
    }

    /**
     * Returns the number of rows that an entry stands for.
     *
     * @throws RetentionException if the entry's amount is not a positive integer
     */
    public static long getRowCount(AmountList counts, int entry)
    {
        long unscaledAmount = counts.getLow(entry);
        long rowCount = unscaledAmount / UNSCALED_ONE;
        if (counts.getHigh(entry) != 0 || rowCount <= 0 || rowCount * UNSCALED_ONE != unscaledAmount) {
            MutableDecimal128 amount = new MutableDecimal128();
            counts.addTo(amount, entry);
            throw invalidValue("event_counts must hold positive integers, but holds %s. Build it with retention_amounts(user_id, event_time, 1)"
                    .formatted(amount.toDouble()));
        }
        return rowCount;
    }
}
