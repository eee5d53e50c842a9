package io.trinoretention.core.analysis.forecast;

import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static java.util.Objects.requireNonNull;

/**
 * Collects the rows of a retention result, and then writes the forecast of each segment.
 */
public final class ForecastExecution
        implements ResumableWork<RowWriter>
{
    private final ForecastSpec spec;
    private final ExecutionLimits limits;
    private final LongFunction<String> cohortFormatter;

    private final NavigableMap<Integer, CohortCurves> pendingSegments = new TreeMap<>();
    private long pendingBytes;
    private ResumableWork<RowWriter> currentSegment = ResumableWork.empty();

    /**
     * @param cohortFormatter formats a cohort for error messages
     */
    public ForecastExecution(ForecastSpec spec, ExecutionLimits limits, LongFunction<String> cohortFormatter)
    {
        this.spec = requireNonNull(spec, "spec is null");
        this.limits = requireNonNull(limits, "limits is null");
        this.cohortFormatter = requireNonNull(cohortFormatter, "cohortFormatter is null");
    }

    /**
     * Adds a segment to the result, even if it has no complete row.
     */
    public void addSegment(int segment)
    {
        if (pendingSegments.containsKey(segment)) {
            return;
        }
        CohortCurves curves = new CohortCurves(cohortFormatter);
        pendingSegments.put(segment, curves);
        pendingBytes += curves.getRetainedSizeInBytes();
        long rowCount = pendingSegments.size() * (spec.horizon() + 1L);
        if (rowCount > limits.maxCells()) {
            throw limitExceeded("The result would have at least %s rows, and retention.max-cells allows %s. Lower horizon, or segment_by fewer values"
                    .formatted(SqlText.formatNumber(rowCount), SqlText.formatNumber(limits.maxCells())));
        }
    }

    public void addCompleteRow(int segment, long cohort, long offset, long cohortSize, long retained)
    {
        addSegment(segment);
        CohortCurves curves = pendingSegments.get(segment);
        pendingBytes -= curves.getRetainedSizeInBytes();
        curves.addRow(cohort, offset, cohortSize, retained);
        pendingBytes += curves.getRetainedSizeInBytes();
    }

    @Override
    public boolean advance(WorkBudget budget, RowWriter rows)
    {
        while (currentSegment.advance(budget, rows)) {
            if (pendingSegments.isEmpty()) {
                return true;
            }
            Map.Entry<Integer, CohortCurves> entry = pendingSegments.pollFirstEntry();
            currentSegment = new SegmentForecast(spec, entry.getKey(), entry.getValue().buildLifeTable());
            pendingBytes -= entry.getValue().getRetainedSizeInBytes();
            budget.consume(entry.getValue().getRetainedSizeInBytes());
        }
        return false;
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return pendingBytes + currentSegment.getRetainedSizeInBytes();
    }
}
