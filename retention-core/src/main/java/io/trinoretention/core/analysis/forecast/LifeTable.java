package io.trinoretention.core.analysis.forecast;

import java.util.Arrays;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * The members at risk and the members who churned at each offset, over all cohorts of a segment.
 * These counts determine both the likelihood and the Kaplan-Meier estimate.
 */
final class LifeTable
{
    // By offset. At offset 0 every member is at risk, and none churns.
    private final long[] atRiskCounts;
    private final long[] churnedCounts;
    private final int lastOffsetAtRisk;

    LifeTable(long[] atRiskCounts, long[] churnedCounts)
    {
        checkArgument(atRiskCounts.length == churnedCounts.length, "atRiskCounts and churnedCounts have different lengths");
        this.atRiskCounts = atRiskCounts.clone();
        this.churnedCounts = churnedCounts.clone();
        this.lastOffsetAtRisk = (int) Arrays.stream(atRiskCounts).takeWhile(count -> count > 0).count() - 1;
    }

    long getAtRiskCount(int offset)
    {
        return atRiskCounts[offset];
    }

    long getChurnedCount(int offset)
    {
        return churnedCounts[offset];
    }

    /**
     * Returns -1 if there is no member.
     */
    int getLastOffsetAtRisk()
    {
        return lastOffsetAtRisk;
    }

    long countOffsetsWithChurn()
    {
        return IntStream.rangeClosed(1, lastOffsetAtRisk)
                .filter(offset -> churnedCounts[offset] > 0)
                .count();
    }

    LifeTable truncate(int lastOffset)
    {
        return new LifeTable(Arrays.copyOf(atRiskCounts, lastOffset + 1), Arrays.copyOf(churnedCounts, lastOffset + 1));
    }

    /**
     * Returns the Kaplan-Meier estimate by offset, as far as it is defined.
     */
    double[] estimateSurvival()
    {
        double[] rates = new double[atRiskCounts.length];
        double rate = 1;
        for (int offset = 0; offset <= lastOffsetAtRisk; offset++) {
            rate *= (double) (atRiskCounts[offset] - churnedCounts[offset]) / atRiskCounts[offset];
            rates[offset] = rate;
        }
        // with no member at risk, the estimate is defined only if it has reached 0
        return rate == 0 ? rates : Arrays.copyOf(rates, lastOffsetAtRisk + 1);
    }
}
