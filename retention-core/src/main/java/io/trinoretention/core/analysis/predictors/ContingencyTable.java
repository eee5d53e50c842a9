package io.trinoretention.core.analysis.predictors;

import java.util.OptionalDouble;

/**
 * Users split in two by a behavior, with the retained among each group.
 */
record ContingencyTable(long usersWith, long retainedWith, long usersWithout, long retainedWithout)
{
    // The 97.5th percentile of the standard normal distribution
    private static final double Z_95 = 1.959963984540054;

    OptionalDouble computeLift()
    {
        if (usersWith == 0 || retainedWithout == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of((double) retainedWith * usersWithout / ((double) usersWith * retainedWithout));
    }

    OptionalDouble computePhiCoefficient()
    {
        double retained = retainedWith + retainedWithout;
        double notRetained = usersWith + usersWithout - retained;
        double marginProduct = (double) usersWith * usersWithout * retained * notRetained;
        if (marginProduct == 0) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(((double) retainedWith * usersWithout - (double) retainedWithout * usersWith) / Math.sqrt(marginProduct));
    }

    double computeDifferenceLow()
    {
        return computeIntervalCenter() - computeIntervalRadius();
    }

    double computeDifferenceHigh()
    {
        return computeIntervalCenter() + computeIntervalRadius();
    }

    private double computeIntervalCenter()
    {
        return computeAdjustedRate(retainedWith, usersWith) - computeAdjustedRate(retainedWithout, usersWithout);
    }

    private double computeIntervalRadius()
    {
        return Z_95 * Math.sqrt(computeAdjustedVariance(retainedWith, usersWith) + computeAdjustedVariance(retainedWithout, usersWithout));
    }

    // The Agresti-Caffo interval adds one retained and one other user to each group
    private static double computeAdjustedRate(long retained, long users)
    {
        return (retained + 1.0) / (users + 2.0);
    }

    private static double computeAdjustedVariance(long retained, long users)
    {
        double rate = computeAdjustedRate(retained, users);
        return rate * (1 - rate) / (users + 2.0);
    }
}
