package io.trinoretention.core.analysis.distributed;

import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.scan.EventRole;
import io.trinoretention.core.scan.InputStatistics;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.MaxEventTimes;

import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/**
 * Merges the partial results of all shards into the same rows that one execution over all users writes.
 */
public final class FinalAnalysisExecution
        implements ResumableWork<RowWriter>
{
    private static final int PARTIAL_RESULT_OVERHEAD_BYTES = 80;

    private enum Phase
    {
        COLLECTING,
        MERGING_COUNTERS,
        WRITING_RESULT,
        FINISHED,
    }

    private record PendingCounters(int segment, ByteReader content, int sizeInBytes) {}

    private final SegmentDictionary segments;
    private final ZonedDateTime now;
    private final ExecutionLimits limits;

    private final List<InputStatistics> shardStatistics = new ArrayList<>();
    private final List<ScanInput> deferredInputs = new ArrayList<>();
    // Buffered until all headers are read, since the last day determines the number of cells in each cohort
    private final Deque<PendingCounters> pendingCounters = new ArrayDeque<>();
    private long pendingBytes;

    private Phase phase = Phase.COLLECTING;
    private Optional<AnalysisSpec.Mergeable> spec = Optional.empty();
    private Optional<AnalysisAccumulator.Mergeable> accumulator = Optional.empty();
    // Adds the deferred users to the accumulator, and writes its rows
    private ResumableWork<RowWriter> execution = ResumableWork.empty();

    public FinalAnalysisExecution(SegmentDictionary segments, ZonedDateTime now, ExecutionLimits limits)
    {
        this.segments = requireNonNull(segments, "segments is null");
        this.now = requireNonNull(now, "now is null");
        this.limits = requireNonNull(limits, "limits is null");
    }

    /**
     * Adds a serialized {@link PartialResult} of any shard, in any order.
     *
     * @param segment called only if the partial result belongs to a segment
     */
    public void addPartialResult(byte[] bytes, IntSupplier segment)
    {
        checkState(phase == Phase.COLLECTING, "Cannot add a partial result in phase %s", phase);
        PartialResult.Deserialized partialResult = PartialResult.deserialize(bytes);
        ByteReader content = partialResult.content();
        pendingBytes += PARTIAL_RESULT_OVERHEAD_BYTES + bytes.length;
        switch (partialResult.kind()) {
            case HEADER -> addHeader(ShardHeader.deserialize(content));
            case COUNTERS -> pendingCounters.add(new PendingCounters(segment.getAsInt(), content, bytes.length));
            case DEFERRED_USERS -> addDeferredUsers(content, segment);
        }
    }

    /**
     * Returns the spec from the shard headers, or empty if no partial result was added.
     */
    public Optional<AnalysisSpec.Mergeable> getSpec()
    {
        if (spec.isEmpty() && pendingBytes > 0) {
            throw PartialResult.incompatibleException("no shard header is present");
        }
        return spec;
    }

    @Override
    public boolean advance(WorkBudget budget, RowWriter rows)
    {
        checkState(phase != Phase.FINISHED, "Execution is already finished");
        if (phase == Phase.COLLECTING) {
            getSpec().ifPresent(this::createExecution);
            phase = accumulator.isPresent() ? Phase.MERGING_COUNTERS : Phase.FINISHED;
        }
        if (phase == Phase.MERGING_COUNTERS && mergeCounters(accumulator.orElseThrow(), budget)) {
            phase = Phase.WRITING_RESULT;
        }
        if (phase == Phase.WRITING_RESULT && execution.advance(budget, rows)) {
            phase = Phase.FINISHED;
        }
        return phase == Phase.FINISHED;
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return pendingBytes + execution.getRetainedSizeInBytes();
    }

    private void addHeader(ShardHeader header)
    {
        AnalysisSpec.Mergeable expectedSpec = spec.orElse(header.spec());
        if (!header.spec().equals(expectedSpec)) {
            throw PartialResult.incompatibleException("the shards were computed with different arguments");
        }
        if (header.segmentColumnCount() != segments.getColumnCount()) {
            throw PartialResult.incompatibleException("expected %s segment columns, found %s"
                    .formatted(header.segmentColumnCount(), segments.getColumnCount()));
        }
        if (header.limitSecond() != expectedSpec.cutoffPolicy().getLimitSecond(now)) {
            throw PartialResult.incompatibleException("a shard was computed with a different current date or hour");
        }
        MaxEventTimes maxEventTimes = header.statistics().maxEventTimes();
        long presentSecond = expectedSpec.cutoffPolicy().getPresentSecond(now);
        checkEventSecond(maxEventTimes.eventSecond(), presentSecond);
        checkEventSecond(maxEventTimes.endedReturnSecond(), presentSecond);
        spec = Optional.of(expectedSpec);
        shardStatistics.add(header.statistics());
    }

    // The newest event decides how many periods are written
    private static void checkEventSecond(long second, long presentSecond)
    {
        long minSecond = BucketUnit.DAY.getFirstSecond(Integer.MIN_VALUE);
        if (second != MaxEventTimes.NONE && (second < minSecond || second > presentSecond)) {
            throw PartialResult.incompatibleException("the second of the newest event must be from %s to %s, but is %s"
                    .formatted(minSecond, presentSecond, second));
        }
    }

    private void addDeferredUsers(ByteReader content, IntSupplier segment)
    {
        EventRole role = content.readEnum(EventRole.class);
        UserSetValue value = UserSetValue.parse(content.readBytes());
        Optional<String> eventName = role == EventRole.COUNTS ? Optional.of(content.readText()) : Optional.empty();
        deferredInputs.add(new ScanInput(value, role, role.isStart() ? segment.getAsInt() : SegmentDictionary.NONE, eventName));
    }

    private void createExecution(AnalysisSpec.Mergeable mergedSpec)
    {
        InputStatistics statistics = InputStatistics.mergeDisjointShards(shardStatistics);
        statistics.checkNotAllInFuture();
        statistics.computeBounds(mergedSpec.cutoffPolicy(), now).ifPresent(bounds -> {
            accumulator = Optional.of(mergedSpec.createAccumulator(bounds, limits));
            execution = new AnalysisExecution(mergedSpec, accumulator.orElseThrow(), deferredInputs, segments, bounds);
        });
    }

    private boolean mergeCounters(AnalysisAccumulator.Mergeable target, WorkBudget budget)
    {
        while (!pendingCounters.isEmpty() && !budget.isExhausted()) {
            PendingCounters counters = pendingCounters.remove();
            long bytesBefore = target.getRetainedSizeInBytes();
            target.mergePartialResult(counters.segment(), counters.content());
            budget.consume(counters.sizeInBytes() + target.getRetainedSizeInBytes() - bytesBefore);
            pendingBytes -= PARTIAL_RESULT_OVERHEAD_BYTES + counters.sizeInBytes();
        }
        return pendingCounters.isEmpty();
    }
}
