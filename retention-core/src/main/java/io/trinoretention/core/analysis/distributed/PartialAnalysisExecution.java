package io.trinoretention.core.analysis.distributed;

import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.scan.EventRole;
import io.trinoretention.core.scan.InputStatistics;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.scan.UserScan;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.ObservationBounds;

import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

/**
 * Scans one shard once for several specs, and writes the partial results that {@link FinalAnalysisExecution} merges.
 */
public final class PartialAnalysisExecution
        implements ResumableWork<PartialAnalysisExecution.PartialResultWriter>
{
    public interface PartialResultWriter
    {
        void write(int specIndex, PartialResult partialResult);

        boolean isFull();
    }

    private enum Phase
    {
        SCANNING_USERS,
        WRITING_HEADER,
        WRITING_COUNTERS,
        FINISHED,
    }

    // One per spec, or none if the shard has no inputs
    private final List<ShardHeader> headers = new ArrayList<>();
    // One per spec, or none if the shard has no event up to the present
    private final List<AnalysisAccumulator.Mergeable> accumulators = new ArrayList<>();
    private final UserScan scan;
    private final long lastSecond;
    private final long limitSecond;
    private final boolean mayDeferUsers;
    private final AmountList amounts = new AmountList();

    private Phase phase = Phase.SCANNING_USERS;
    // The next accumulator to receive the current user. At the end of the list, the scan advances.
    private int accumulatorIndex;
    private List<ScanInput> deferredInputs = List.of();
    private int outputSpecIndex;
    private Iterator<PartialResult> outputCounters = Collections.emptyIterator();

    public PartialAnalysisExecution(
            List<AnalysisSpec.Mergeable> specs,
            List<ScanInput> inputs,
            SegmentDictionary segments,
            ZonedDateTime now,
            ExecutionLimits limits)
    {
        CutoffPolicy cutoffPolicy = specs.get(0).cutoffPolicy();
        Optional<InputStatistics> statistics = InputStatistics.compute(inputs, cutoffPolicy, now);
        Optional<ObservationBounds> bounds = statistics.flatMap(value -> value.computeBounds(cutoffPolicy, now));
        limitSecond = cutoffPolicy.getLimitSecond(now);
        lastSecond = bounds.map(ObservationBounds::lastSecond).orElse(limitSecond);
        for (AnalysisSpec.Mergeable spec : specs) {
            checkArgument(spec.cutoffPolicy().equals(cutoffPolicy), "Specs have different cutoff policies: %s and %s", cutoffPolicy, spec.cutoffPolicy());
            inputs.forEach(input -> input.checkResolution(spec.getBucketUnit()));
            statistics.ifPresent(value -> headers.add(new ShardHeader(spec, segments.getColumnCount(), limitSecond, value)));
            bounds.ifPresent(value -> accumulators.add(spec.createPartialAccumulator(value, limits)));
        }
        scan = new UserScan(inputs, segments, lastSecond);
        boolean mayEndLater = lastSecond != limitSecond || bounds.isEmpty();
        mayDeferUsers = mayEndLater && inputs.stream()
                .filter(input -> input.role() == EventRole.AMOUNTS)
                .anyMatch(input -> bounds.isEmpty() || input.value().mayHaveBucketAfter(lastSecond));
        accumulatorIndex = accumulators.size();
    }

    @Override
    public boolean advance(WorkBudget budget, PartialResultWriter output)
    {
        checkState(phase != Phase.FINISHED, "Execution is already finished");
        if (phase == Phase.SCANNING_USERS) {
            if (!scanUsers(budget)) {
                return false;
            }
            deferredInputs = scan.finishDeferredInputs();
            startOutputOfSpec(0);
        }
        while (phase != Phase.FINISHED && !output.isFull()) {
            if (phase == Phase.WRITING_HEADER) {
                writeHeaderAndDeferredUsers(output);
            }
            else if (outputCounters.hasNext()) {
                output.write(outputSpecIndex, outputCounters.next());
            }
            else {
                startOutputOfSpec(outputSpecIndex + 1);
            }
        }
        return phase == Phase.FINISHED;
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        long accumulatorBytes = accumulators.stream()
                .mapToLong(AnalysisAccumulator::getRetainedSizeInBytes)
                .sum();
        return accumulatorBytes + scan.getRetainedSizeInBytes() + amounts.getRetainedSizeInBytes();
    }

    private boolean scanUsers(WorkBudget budget)
    {
        while (!budget.isExhausted()) {
            if (accumulatorIndex < accumulators.size()) {
                if (accumulators.get(accumulatorIndex).addUser(scan.getUser(), budget)) {
                    accumulatorIndex++;
                }
            }
            else if (!scan.next(budget)) {
                return true;
            }
            else if (mayDeferUsers && hasAmountAfterLastSecond(scan.getUser())) {
                scan.deferCurrentUser();
            }
            else {
                accumulatorIndex = 0;
            }
        }
        return false;
    }

    // Such an amount counts only if another shard has a later last day, which only the final execution can determine.
    // A shard without events has no last day, so all of its amounts are such.
    private boolean hasAmountAfterLastSecond(UserEvents user)
    {
        user.readAmounts(amounts, BucketUnit.SECOND, limitSecond);
        return amounts.size() > 0 && (accumulators.isEmpty() || amounts.getSecond(amounts.size() - 1) > lastSecond);
    }

    private void startOutputOfSpec(int specIndex)
    {
        outputSpecIndex = specIndex;
        phase = specIndex < headers.size() ? Phase.WRITING_HEADER : Phase.FINISHED;
    }

    private void writeHeaderAndDeferredUsers(PartialResultWriter output)
    {
        output.write(outputSpecIndex, headers.get(outputSpecIndex).toPartialResult());
        for (ScanInput input : deferredInputs) {
            ByteWriter content = new ByteWriter()
                    .writeEnum(input.role())
                    .writeBytes(input.value().getBytes());
            input.eventName().ifPresent(content::writeText);
            output.write(outputSpecIndex, new PartialResult(PartialResult.Kind.DEFERRED_USERS, input.segment(), content));
        }
        if (!accumulators.isEmpty()) {
            outputCounters = accumulators.get(outputSpecIndex).getPartialResults();
        }
        phase = Phase.WRITING_COUNTERS;
    }
}
