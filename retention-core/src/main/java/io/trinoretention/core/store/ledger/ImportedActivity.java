package io.trinoretention.core.store.ledger;

import com.carrotsearch.hppc.LongHashSet;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.time.BucketUnit;

import java.util.Arrays;
import java.util.List;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static io.trinoretention.core.SqlText.formatNumber;

/**
 * Reads activity values that are imported as a store's history.
 */
public final class ImportedActivity
{
    private ImportedActivity() {}

    public static List<Long> listActiveDays(UserSetValue activity)
    {
        activity.getType().content().checkEquals(ValueContent.ACTIVITY, "Imported history");
        LongHashSet allDays = new LongHashSet();
        TimeBucketSet days = new TimeBucketSet();
        UserCursor cursor = activity.createCursor();
        while (cursor.next()) {
            days.clear();
            cursor.addBucketsTo(days, BucketUnit.DAY);
            int dayCount = days.sortUpTo(Long.MAX_VALUE);
            for (int index = 0; index < dayCount; index++) {
                if (allDays.add(days.get(index)) && allDays.size() > PartitionCounts.MAX_PARTITIONS) {
                    throw limitExceeded("Imported history has more than %s different days".formatted(formatNumber(PartitionCounts.MAX_PARTITIONS)));
                }
            }
        }
        return Arrays.stream(allDays.toArray()).boxed().toList();
    }
}
