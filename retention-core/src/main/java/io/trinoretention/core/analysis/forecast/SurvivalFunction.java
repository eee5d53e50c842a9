package io.trinoretention.core.analysis.forecast;

import org.hipparchus.special.Beta;

/**
 * {@code S(t) = B(alpha, beta + t^c) / B(alpha, beta)}, where {@code B} is the beta function.
 */
record SurvivalFunction(double alpha, double beta, double c)
{
    double computeSurvival(int offset)
    {
        return Math.exp(computeLogNumerator(offset) - computeLogNumerator(0));
    }

    /**
     * Returns the log-likelihood of the individual lifetimes, or NaN if the parameters exceed the precision of a double.
     */
    double computeLogLikelihood(LifeTable table)
    {
        double logLikelihood = 0;
        double previousLogNumerator = computeLogNumerator(0);
        for (int offset = 1; offset <= table.getLastOffsetAtRisk(); offset++) {
            double logNumerator = computeLogNumerator(offset);
            double logRenewalRate = logNumerator - previousLogNumerator;
            long churnedCount = table.getChurnedCount(offset);
            logLikelihood += (table.getAtRiskCount(offset) - churnedCount) * logRenewalRate;
            if (churnedCount > 0) {
                logLikelihood += churnedCount * Math.log(-Math.expm1(logRenewalRate));
            }
            previousLogNumerator = logNumerator;
        }
        return logLikelihood;
    }

    private double computeLogNumerator(int offset)
    {
        return Beta.logBeta(alpha, beta + Math.pow(offset, c));
    }
}
