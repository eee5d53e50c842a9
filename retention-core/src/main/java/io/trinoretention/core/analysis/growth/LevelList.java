package io.trinoretention.core.analysis.growth;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.PeriodCalendar;

/**
 * One user's positive levels, in order of period. A level is the sum of the user's amounts in a period. The instance is reused for each user.
 */
final class LevelList
{
    // An entry is its period, and the two halves of its level
    private static final int LONGS_PER_ENTRY = 3;

    private final AmountList amounts = new AmountList();
    private final MutableDecimal128 sum = new MutableDecimal128();
    private final LongArrayList entries = new LongArrayList();

    void load(UserEvents user, PeriodCalendar calendar, long lastSecond)
    {
        entries.elementsCount = 0;
        user.readAmounts(amounts, BucketUnit.DAY, lastSecond);
        int amountIndex = 0;
        while (amountIndex < amounts.size()) {
            long period = calendar.getPeriodOfSecond(amounts.getSecond(amountIndex));
            long periodLastSecond = calendar.getLastSecond(period);
            sum.clear();
            for (; amountIndex < amounts.size() && amounts.getSecond(amountIndex) <= periodLastSecond; amountIndex++) {
                amounts.addTo(sum, amountIndex);
            }
            if (sum.isPositive()) {
                entries.add(period);
                entries.add(sum.getHigh(), sum.getLow());
            }
        }
    }

    int size()
    {
        return entries.size() / LONGS_PER_ENTRY;
    }

    int getAmountCount()
    {
        return amounts.size();
    }

    long getPeriod(int index)
    {
        return entries.get(index * LONGS_PER_ENTRY);
    }

    void readLevel(int index, MutableDecimal128 result)
    {
        result.set(entries.get(index * LONGS_PER_ENTRY + 1), entries.get(index * LONGS_PER_ENTRY + 2));
    }

    long getRetainedSizeInBytes()
    {
        return amounts.getRetainedSizeInBytes() + (long) entries.buffer.length * Long.BYTES;
    }
}
