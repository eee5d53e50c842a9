package io.trinoretention.core.analysis;

import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.scan.InputStatistics;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.scan.UserScan;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.ObservationBounds;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/**
 * Scans the inputs into one accumulator, and writes its rows.
 */
public final class AnalysisExecution
        implements ResumableWork<RowWriter>
{
    private enum Phase
    {
        SCANNING_USERS,
        WRITING_RESULT,
        FINISHED,
    }

    private final AnalysisAccumulator accumulator;

    private Phase phase = Phase.SCANNING_USERS;
    // Released after SCANNING_USERS, since it retains the inputs
    private UserScan scan;
    private boolean currentUserIncomplete;
    private ResumableWork<RowWriter> resultOutput = ResumableWork.empty();

    /**
     * Creates an execution whose inputs contain all users.
     */
    public static ResumableWork<RowWriter> create(
            AnalysisSpec spec,
            List<ScanInput> inputs,
            SegmentDictionary segments,
            ZonedDateTime now,
            ExecutionLimits limits)
    {
        Optional<InputStatistics> statistics = InputStatistics.compute(inputs, spec.cutoffPolicy(), now);
        statistics.ifPresent(InputStatistics::checkNotAllInFuture);
        Optional<ObservationBounds> bounds = statistics.flatMap(value -> value.computeBounds(spec.cutoffPolicy(), now));
        return createWithBounds(spec, bounds, inputs, segments, limits);
    }

    /**
     * Creates an execution whose inputs contain the users of one shard. Its rows must each belong to one user.
     * One shard cannot tell whether the data reaches the last day, so that day is taken as loaded.
     *
     * @param lastDay the last day of all shards, which overrides {@code as_of}
     */
    public static ResumableWork<RowWriter> createForShard(
            AnalysisSpec spec,
            Optional<LocalDate> lastDay,
            List<ScanInput> inputs,
            SegmentDictionary segments,
            ZonedDateTime now,
            ExecutionLimits limits)
    {
        CutoffPolicy specPolicy = spec.cutoffPolicy();
        CutoffPolicy cutoffPolicy = new CutoffPolicy(specPolicy.unit(), lastDay.or(specPolicy::asOf), specPolicy.wholeDaysIn());
        Optional<ObservationBounds> bounds = InputStatistics.compute(inputs, cutoffPolicy, now)
                .flatMap(statistics -> statistics.computeBounds(cutoffPolicy, now))
                .map(shardBounds -> cutoffPolicy.computeBoundsIfLoaded(shardBounds.lastSecond(), now));
        return createWithBounds(spec, bounds, inputs, segments, limits);
    }

    private static ResumableWork<RowWriter> createWithBounds(
            AnalysisSpec spec,
            Optional<ObservationBounds> bounds,
            List<ScanInput> inputs,
            SegmentDictionary segments,
            ExecutionLimits limits)
    {
        if (bounds.isEmpty()) {
            return ResumableWork.empty();
        }
        AnalysisAccumulator accumulator = spec.createAccumulator(bounds.orElseThrow(), limits);
        return new AnalysisExecution(spec, accumulator, inputs, segments, bounds.orElseThrow());
    }

    public AnalysisExecution(AnalysisSpec spec, AnalysisAccumulator accumulator, List<ScanInput> inputs, SegmentDictionary segments, ObservationBounds bounds)
    {
        inputs.forEach(input -> input.checkResolution(spec.getBucketUnit()));
        this.accumulator = requireNonNull(accumulator, "accumulator is null");
        this.scan = new UserScan(inputs, segments, bounds.lastSecond());
    }

    @Override
    public boolean advance(WorkBudget budget, RowWriter rows)
    {
        checkState(phase != Phase.FINISHED, "Execution is already finished");
        if (phase == Phase.SCANNING_USERS && scanUsers(budget, rows)) {
            scan = null;
            resultOutput = accumulator.finish();
            phase = Phase.WRITING_RESULT;
        }
        if (phase == Phase.WRITING_RESULT && resultOutput.advance(budget, rows)) {
            phase = Phase.FINISHED;
        }
        return phase == Phase.FINISHED;
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        long phaseBytes = phase == Phase.SCANNING_USERS ? scan.getRetainedSizeInBytes() : resultOutput.getRetainedSizeInBytes();
        return phaseBytes + accumulator.getRetainedSizeInBytes();
    }

    private boolean scanUsers(WorkBudget budget, RowWriter rows)
    {
        while (currentUserIncomplete || scan.next(budget)) {
            currentUserIncomplete = !accumulator.addUser(scan.getUser(), budget, rows);
            if (currentUserIncomplete || budget.isExhausted()) {
                return false;
            }
        }
        return true;
    }
}
