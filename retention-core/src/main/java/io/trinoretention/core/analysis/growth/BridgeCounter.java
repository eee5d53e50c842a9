package io.trinoretention.core.analysis.growth;

import io.trinoretention.core.collection.MutableDecimal128;

import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * The sums of amounts that are kept for each period. None is negative.
 * A sum takes one counter for each 32 bits of an amount, so that additions need no carry and merge like the counts of users.
 */
enum BridgeCounter
{
    NEW,
    REACTIVATED,
    EXPANSION,
    CONTRACTION,
    CHURNED,
    CLOSING,
    YEAR_NET,
    YEAR_KEPT;

    private static final int LIMB_COUNT = 4;
    private static final long LIMB_MASK = 0xFFFF_FFFFL;

    /**
     * Returns the number of counters that the sums up to this one take.
     */
    int getEndCounter()
    {
        return getFirstCounter() + LIMB_COUNT;
    }

    /**
     * @param baseCounter the index of the first counter of the first sum
     */
    void add(PeriodCounters counters, long period, int baseCounter, MutableDecimal128 amount)
    {
        int counter = baseCounter + getFirstCounter();
        counters.add(period, counter, amount.getLow() & LIMB_MASK);
        counters.add(period, counter + 1, amount.getLow() >>> Integer.SIZE);
        if (amount.getHigh() != 0) {
            counters.add(period, counter + 2, amount.getHigh() & LIMB_MASK);
            counters.add(period, counter + 3, amount.getHigh() >>> Integer.SIZE);
        }
    }

    /**
     * @throws io.trinoretention.core.RetentionException if the sum overflows {@code decimal(38,6)}
     */
    void read(PeriodCounters counters, long period, int baseCounter, MutableDecimal128 result)
    {
        BigInteger sum = BigInteger.ZERO;
        for (int limb = LIMB_COUNT - 1; limb >= 0; limb--) {
            long limbSum = counters.get(period, baseCounter + getFirstCounter() + limb);
            sum = sum.shiftLeft(Integer.SIZE).add(BigInteger.valueOf(limbSum));
        }
        result.setDecimal(new BigDecimal(sum, MutableDecimal128.SCALE));
    }

    @SuppressWarnings("EnumOrdinal") // the counters are never stored
    private int getFirstCounter()
    {
        return ordinal() * LIMB_COUNT;
    }
}
