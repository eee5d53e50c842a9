package io.trinoretention.presto.grid;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.PrestoException;
import com.facebook.presto.spi.StandardErrorCode;
import com.facebook.presto.spi.function.GroupedAccumulatorState;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.scan.NamedEventCollector;
import io.trinoretention.core.scan.ScanInputCollector;
import io.trinoretention.presto.error.PrestoErrors;
import io.trinoretention.presto.reader.PrestoValues;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * Collects the inputs of each group, and runs the analysis on output.
 */
public final class GroupedGridState
        implements GridState, GroupedAccumulatorState
{
    // The cells are one array, which Presto cannot split into pages
    private static final ExecutionLimits LIMITS = new ExecutionLimits(2_000_000, ExecutionLimits.DEFAULT_MAX_SEGMENTS, Runtime.getRuntime().maxMemory() / 5);
    // An aggregate has no access to the session, so a day is complete once it has ended in this zone, the last one
    private static final ZoneOffset LATEST_ZONE = ZoneOffset.ofHours(-12);

    private record Group(AnalysisSpec spec, SegmentReader segmentReader, ScanInputCollector collector, NamedEventCollector namedCollector)
    {
        static Group create(AnalysisSpec spec, Optional<Type> segmentType)
        {
            ScanInputCollector collector = new ScanInputCollector();
            NamedEventCollector namedCollector = new NamedEventCollector(collector, spec.getEventSelection(), false, spec.cutoffPolicy().unit(), LIMITS);
            return new Group(spec, new SegmentReader(segmentType, LIMITS), collector, namedCollector);
        }

        long getRetainedSizeInBytes()
        {
            return namedCollector.getRetainedSizeInBytes() + segmentReader.getDictionary().getRetainedSizeInBytes();
        }
    }

    private final Map<Long, Group> groups = new HashMap<>();
    private long groupId;
    private long retainedBytes;

    @Override
    public GroupedGridState unwrap()
    {
        return this;
    }

    @Override
    public void setGroupId(long groupId)
    {
        this.groupId = groupId;
    }

    @Override
    public void ensureCapacity(long size) {}

    @Override
    public long getEstimatedSize()
    {
        return retainedBytes;
    }

    @SuppressWarnings("DoNotCallSuggester") // Presto requires a combine function and a serializer
    void throwSerializationUnsupported()
    {
        throw new PrestoException(
                StandardErrorCode.NOT_SUPPORTED,
                "A grid aggregate cannot spill. Call it without GROUP BY, and pass a segment for a breakdown");
    }

    /**
     * Adds a row of the short form.
     */
    void addActivity(AnalysisType<?> type, AnalysisArguments arguments, Block activities, int position)
    {
        byte[] activity = PrestoValues.getNullableBytes(activities, position);
        updateGroup(type, arguments, Optional.empty(), group -> group.collector().addRow(activity, activity, null, () -> 0));
    }

    /**
     * Adds a row of the long form. Presto skips a row with a NULL argument, so nullable values are wrapped in an array, and the segment in a row.
     */
    void addValues(AnalysisType<?> type, AnalysisArguments arguments, Block valueArrays, Type segmentType, Block segments, int position)
    {
        Block values = valueArrays.getBlock(position);
        updateGroup(type, arguments, Optional.of(segmentType), group -> {
            if (group.spec().getEventSelection().usesNames()) {
                throw invalidArgument("start_events, return_events and behavior_event need the form of this function " +
                        "that has ARRAY[event_name] after the values");
            }
            int valueCount = values.getPositionCount();
            if (valueCount != 2 && valueCount != 3) {
                throw invalidArgument(("The first argument must be ARRAY[start_activity, return_activity], with amounts as an optional third element, " +
                        "but has %s elements").formatted(valueCount));
            }
            byte[] starts = PrestoValues.getNullableBytes(values, 0);
            byte[] returns = PrestoValues.getNullableBytes(values, 1);
            byte[] amounts = valueCount == 3 ? PrestoValues.getNullableBytes(values, 2) : null;
            group.collector().addRow(starts, returns, amounts, () -> group.segmentReader().readSegment(segments.getBlock(position)));
        });
    }

    /**
     * Adds a row of the form with event names. The name is wrapped in an array, as the values are.
     */
    void addNamedValues(AnalysisType<?> type, AnalysisArguments arguments, Block valueArrays, Block nameArrays, Type segmentType, Block segments, int position)
    {
        Block values = valueArrays.getBlock(position);
        Block names = nameArrays.getBlock(position);
        updateGroup(type, arguments, Optional.of(segmentType), group -> {
            int valueCount = values.getPositionCount();
            if (valueCount < 1 || valueCount > 3 || names.getPositionCount() != 1) {
                throw invalidArgument(("The first two arguments must be ARRAY[activity, event_counts, amounts], of which the last two elements are optional, " +
                        "and ARRAY[event_name], but have %s and %s elements").formatted(valueCount, names.getPositionCount()));
            }
            if (valueCount == 1 && group.spec().getEventSelection().usesCounts()) {
                throw invalidArgument("behavior_event and predictors_grid need the counts of events. " +
                        "Pass ARRAY[activity, event_counts], with retention_amounts(user_id, event_time, 1) AS event_counts");
            }
            byte[] activity = PrestoValues.getNullableBytes(values, 0);
            byte[] counts = valueCount > 1 ? PrestoValues.getNullableBytes(values, 1) : null;
            byte[] amounts = valueCount > 2 ? PrestoValues.getNullableBytes(values, 2) : null;
            NamedEventCollector.NameUsage usage = group.namedCollector().resolveName(PrestoValues.getNullableText(names, 0));
            IntSupplier segment = () -> group.segmentReader().readSegment(segments.getBlock(position));
            group.namedCollector().addRow(usage, activity, activity, amounts, counts, null, segment);
        });
    }

    void output(CellLayout layout, BlockBuilder out)
    {
        Group group = groups.get(groupId);
        BlockBuilder cells = out.beginBlockEntry();
        if (group != null) {
            PrestoErrors.translateErrors(() -> writeCells(group, layout, cells));
        }
        out.closeEntry();
    }

    private void updateGroup(AnalysisType<?> type, AnalysisArguments arguments, Optional<Type> segmentType, Consumer<Group> update)
    {
        PrestoErrors.translateErrors(() -> {
            AnalysisSpec spec = type.createSpec(arguments);
            if (!groups.containsKey(groupId)) {
                groups.put(groupId, Group.create(spec, segmentType));
            }
            Group group = groups.get(groupId);
            if (!group.spec().equals(spec)) {
                throw invalidArgument("The granularity, max_offset and options must be the same in every row");
            }
            retainedBytes -= group.getRetainedSizeInBytes();
            update.accept(group);
            retainedBytes += group.getRetainedSizeInBytes();
        });
    }

    private static void writeCells(Group group, CellLayout layout, BlockBuilder cells)
    {
        CellRowWriter rows = new CellRowWriter(group.spec(), layout, group.segmentReader(), cells);
        ResumableWork<RowWriter> execution = AnalysisExecution.create(
                group.spec(),
                group.namedCollector().buildInputs(),
                group.segmentReader().getDictionary(),
                ZonedDateTime.now(LATEST_ZONE),
                LIMITS);
        while (!execution.advance(new WorkBudget(), rows)) {
            LIMITS.checkMemory(execution.getRetainedSizeInBytes() + cells.getRetainedSizeInBytes());
            // Presto interrupts the threads of a cancelled query
            if (Thread.currentThread().isInterrupted()) {
                throw new PrestoException(StandardErrorCode.USER_CANCELED, "The query was cancelled");
            }
            rows.startStep();
        }
    }
}
