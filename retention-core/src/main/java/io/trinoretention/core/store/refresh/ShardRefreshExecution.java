package io.trinoretention.core.store.refresh;

import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.distributed.PartialAnalysisExecution;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.scan.EventRole;
import io.trinoretention.core.scan.EventTimeCollector;
import io.trinoretention.core.scan.InputStatistics;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.store.event.EntryBatchReader;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.core.store.event.EventTable;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.MaxEventTimes;

import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

import static com.google.common.base.Preconditions.checkState;
import static io.trinoretention.core.RetentionException.invalidInput;
import static java.util.Objects.requireNonNull;

/**
 * The first stage of a refresh. It merges one shard's stored entries with the scanned ones, writes its rows, and counts it for the stored views.
 */
public final class ShardRefreshExecution
        implements ResumableWork<ShardRefreshExecution.Output>
{
    private static final int INPUT_OVERHEAD_BYTES = 64;

    public interface Output
            extends PartialAnalysisExecution.PartialResultWriter
    {
        void writeRow(ShardPlan plan, ChunkRow row);

        void writeReport(ShardPlan plan, byte[] report);
    }

    private enum Phase
    {
        COLLECTING,
        LOADING,
        WRITING_ROWS,
        COUNTING,
    }

    private record PendingInput(long sizeInBytes, Consumer<ShardLoader> load) {}

    private final List<AnalysisSpec.Mergeable> specs;
    private final RefreshSettings settings;
    private final SegmentDictionary segments;
    private final ZonedDateTime now;
    private final ExecutionLimits limits;

    // Inputs wait for the plan, which can be any row of the partition
    private final Deque<PendingInput> pendingInputs = new ArrayDeque<>();
    private final Map<Long, List<ChunkRow>> storedChunks = new HashMap<>();
    private final EventNameDictionary names = new EventNameDictionary(Integer.MAX_VALUE);
    private final ShardReport report = new ShardReport();
    private final Deque<ChunkRow> outputRows = new ArrayDeque<>();
    private final List<ScanInput> scanInputs = new ArrayList<>();
    private long bufferedBytes;
    private long expectedEntryCount;

    private Phase phase = Phase.COLLECTING;
    private Optional<ShardPlan> plan = Optional.empty();
    private Optional<ShardLoader> loader = Optional.empty();
    private Optional<ChunkWriter> chunkWriter = Optional.empty();
    private EventTable table = new EventTable(0);
    private ResumableWork<PartialAnalysisExecution.PartialResultWriter> counting = ResumableWork.empty();

    public ShardRefreshExecution(
            List<AnalysisSpec.Mergeable> specs,
            RefreshSettings settings,
            SegmentDictionary segments,
            ZonedDateTime now,
            ExecutionLimits limits)
    {
        this.specs = List.copyOf(specs);
        this.settings = requireNonNull(settings, "settings is null");
        this.segments = requireNonNull(segments, "segments is null");
        this.now = requireNonNull(now, "now is null");
        this.limits = requireNonNull(limits, "limits is null");
    }

    public void setPlan(byte[] shardPlan)
    {
        plan = Optional.of(ShardPlan.deserialize(shardPlan));
    }

    public void addBatch(byte[] batch, int segment)
    {
        expectedEntryCount += EntryBatchReader.estimateEntryCount(batch.length);
        addInput(batch.length, target -> target.loadBatch(batch, segment));
    }

    public void addStoredRow(ChunkRow row)
    {
        if (row instanceof ChunkRow.Events events) {
            expectedEntryCount += new EventListReader(events.list().days(), Optional.empty()).getEntryCount();
        }
        storedChunks.computeIfAbsent(row.chunk(), chunk -> new ArrayList<>()).add(row);
        bufferedBytes += INPUT_OVERHEAD_BYTES + row.getSizeInBytes();
    }

    /**
     * Adds values of release 0.2.0, or imported ones, which have no event lists.
     */
    public void addReleasedValues(ChunkRow.Activity row)
    {
        addInput(row.getSizeInBytes(), target -> target.loadReleasedValues(row));
    }

    public void addReleasedId(byte[] id)
    {
        addInput(id.length, target -> target.loadId(id));
    }

    @Override
    public boolean advance(WorkBudget budget, Output output)
    {
        while (phase != Phase.COUNTING) {
            if (budget.isExhausted() || output.isFull()) {
                return false;
            }
            switch (phase) {
                case COLLECTING -> startLoading();
                case LOADING -> loadNextInput(budget);
                case WRITING_ROWS -> writeNextRow(budget, output);
                case COUNTING -> throw new IllegalStateException("Unexpected phase: " + phase);
            }
        }
        return counting.advance(budget, output);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        long tableBytes = table.getRetainedSizeInBytes() + names.getRetainedSizeInBytes() + chunkWriter.map(ChunkWriter::getRetainedSizeInBytes).orElse(0L);
        return bufferedBytes + tableBytes + counting.getRetainedSizeInBytes();
    }

    private void addInput(long sizeInBytes, Consumer<ShardLoader> load)
    {
        checkState(phase == Phase.COLLECTING, "Cannot add input in phase %s", phase);
        pendingInputs.add(new PendingInput(INPUT_OVERHEAD_BYTES + sizeInBytes, load));
        bufferedBytes += INPUT_OVERHEAD_BYTES + sizeInBytes;
    }

    private void startLoading()
    {
        ShardPlan shardPlan = plan.orElseThrow(() -> invalidInput("A shard of the refresh has no plan. Read the view refresh of a declared source"));
        table = new EventTable(expectedEntryCount);
        loader = Optional.of(new ShardLoader(shardPlan, settings, table, names, report));
        // stored users come first, since they are sorted already
        for (List<ChunkRow> rows : new TreeMap<>(storedChunks).descendingMap().values()) {
            long sizeInBytes = rows.stream().mapToLong(row -> INPUT_OVERHEAD_BYTES + row.getSizeInBytes()).sum();
            pendingInputs.addFirst(new PendingInput(sizeInBytes, target -> target.loadChunk(rows)));
        }
        storedChunks.clear();
        phase = Phase.LOADING;
    }

    private void loadNextInput(WorkBudget budget)
    {
        if (pendingInputs.isEmpty()) {
            startWriting(budget);
            return;
        }
        PendingInput input = pendingInputs.remove();
        input.load().accept(loader.orElseThrow());
        bufferedBytes -= input.sizeInBytes();
        budget.consume(2 * input.sizeInBytes());
    }

    private void startWriting(WorkBudget budget)
    {
        loader.orElseThrow().finish();
        loader = Optional.empty();
        table.sort();
        if (settings.hasEventNames()) {
            NamedEntryProcessor namedEntries = new NamedEntryProcessor(settings, names, plan.orElseThrow());
            namedEntries.processEntries(table.getEntries());
            namedEntries.addStatisticsTo(report.getEventSummary());
        }
        report.addEntries(table.getEntries());
        budget.consume(table.getEntries().size());
        chunkWriter = Optional.of(new ChunkWriter(table, settings, names));
        phase = Phase.WRITING_ROWS;
    }

    private void writeNextRow(WorkBudget budget, Output output)
    {
        if (!outputRows.isEmpty()) {
            ChunkRow row = outputRows.remove();
            output.writeRow(plan.orElseThrow(), row);
            bufferedBytes -= row instanceof ChunkRow.Activity ? 0 : row.getSizeInBytes();
        }
        else if (chunkWriter.orElseThrow().hasNextChunk()) {
            encodeNextChunk(budget);
        }
        else {
            startCounting(output);
        }
    }

    private void encodeNextChunk(WorkBudget budget)
    {
        for (ChunkRow row : chunkWriter.orElseThrow().writeNextChunk(budget)) {
            outputRows.add(row);
            report.addRow(row);
            bufferedBytes += row.getSizeInBytes();
            if (row instanceof ChunkRow.Activity activity) {
                addScanInputs(activity);
            }
        }
    }

    private void addScanInputs(ChunkRow.Activity row)
    {
        EventRole startRole = settings.hasRoles() ? EventRole.START : EventRole.BOTH;
        row.starts().ifPresent(value -> scanInputs.add(new ScanInput(value, startRole, row.segment())));
        row.returns().ifPresent(value -> scanInputs.add(new ScanInput(value, EventRole.RETURN, SegmentDictionary.NONE)));
        row.amounts().ifPresent(value -> scanInputs.add(new ScanInput(value, EventRole.AMOUNTS, SegmentDictionary.NONE)));
    }

    private void startCounting(Output output)
    {
        if (settings.eventRoles().isSpecified()) {
            // the newest day is then that of any name
            EventTimeCollector times = new EventTimeCollector(BucketUnit.DAY);
            report.getEventCounts().keySet().forEach(day -> times.addSecond(BucketUnit.DAY.getFirstSecond(day)));
            times.buildInput().ifPresent(scanInputs::add);
        }
        long newestSecond = InputStatistics.compute(scanInputs, specs.get(0).cutoffPolicy(), now)
                .map(statistics -> statistics.maxEventTimes().eventSecond())
                .orElse(MaxEventTimes.NONE);
        output.writeReport(plan.orElseThrow(), report.serialize(plan.orElseThrow(), table.getEntries().size(), newestSecond));

        // the scan accounts for the values from here on
        table = new EventTable(0);
        chunkWriter = Optional.empty();
        bufferedBytes = 0;
        counting = new PartialAnalysisExecution(specs, scanInputs, segments, now, limits);
        phase = Phase.COUNTING;
    }
}
