package io.trinoretention.core.analysis.forecast;

import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * Fits the life table of one segment, and writes its rows.
 */
final class SegmentForecast
        implements ResumableWork<RowWriter>
{
    private static final int FIT_COLUMN_COUNT = 7;
    private static final int BYTES_PER_OFFSET = 5 * Long.BYTES;

    private final int segment;
    private final int horizon;
    private final LifeTable table;
    private final double[] observedRates;
    private final SurvivalFitter fitter;
    private final Optional<SurvivalFitter> holdoutFitter;

    private int offset;
    private double expectedPeriods;

    SegmentForecast(ForecastSpec spec, int segment, LifeTable table)
    {
        this.segment = segment;
        this.horizon = spec.horizon();
        this.table = requireNonNull(table, "table is null");
        this.observedRates = table.estimateSurvival();
        this.fitter = new SurvivalFitter(spec.model(), table);
        int lastOffset = observedRates.length - 1;
        int holdoutOffsetCount = lastOffset / 3;
        boolean hasHoldout = holdoutOffsetCount > 0 && observedRates[lastOffset] > 0;
        this.holdoutFitter = hasHoldout ? Optional.of(new SurvivalFitter(spec.model(), table.truncate(lastOffset - holdoutOffsetCount))) : Optional.empty();
    }

    @Override
    public boolean advance(WorkBudget budget, RowWriter rows)
    {
        if (!fitter.advance(budget)) {
            return false;
        }
        Optional<SurvivalFunction> fit = fitter.getFit();
        if (fit.isEmpty()) {
            return writeRows(rows, () -> writeNullFit(rows));
        }
        if (holdoutFitter.isPresent() && !holdoutFitter.orElseThrow().advance(budget)) {
            return false;
        }
        double logLikelihood = fit.orElseThrow().computeLogLikelihood(table);
        Optional<Double> holdoutError = holdoutFitter.flatMap(SurvivalFitter::getFit).map(this::computeErrorAtLastOffset);
        return writeRows(rows, () -> writeFit(rows, fit.orElseThrow(), logLikelihood, holdoutError));
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return (long) observedRates.length * BYTES_PER_OFFSET;
    }

    private double computeErrorAtLastOffset(SurvivalFunction function)
    {
        int lastOffset = observedRates.length - 1;
        return Math.abs(function.computeSurvival(lastOffset) / observedRates[lastOffset] - 1);
    }

    private boolean writeRows(RowWriter rows, Runnable fitColumnWriter)
    {
        for (; offset <= horizon; offset++) {
            if (rows.isFull()) {
                return false;
            }
            rows.writeSegment(segment).writeLong(offset);
            if (offset < observedRates.length) {
                rows.writeDouble(observedRates[offset]);
            }
            else {
                rows.writeNull();
            }
            fitColumnWriter.run();
            rows.endRow();
        }
        return true;
    }

    private void writeFit(RowWriter rows, SurvivalFunction fit, double logLikelihood, Optional<Double> holdoutError)
    {
        double forecastRate = fit.computeSurvival(offset);
        expectedPeriods += forecastRate;
        rows.writeDouble(forecastRate)
                .writeDouble(expectedPeriods)
                .writeDouble(fit.alpha())
                .writeDouble(fit.beta())
                .writeDouble(fit.c())
                .writeDouble(logLikelihood);
        holdoutError.ifPresentOrElse(rows::writeDouble, rows::writeNull);
    }

    private static void writeNullFit(RowWriter rows)
    {
        for (int column = 0; column < FIT_COLUMN_COUNT; column++) {
            rows.writeNull();
        }
    }
}
