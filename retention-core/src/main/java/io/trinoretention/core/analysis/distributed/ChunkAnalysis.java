package io.trinoretention.core.analysis.distributed;

import com.google.common.collect.Maps;
import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.scan.EventTimeCollector;
import io.trinoretention.core.scan.InputStatistics;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.scan.UserScan;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.ObservationBounds;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkState;

/**
 * An analysis whose last day is known before any user is read. So each chunk of users can be counted by a scalar function, and the counters merged by an
 * aggregate, through both of which the engine pushes filters. Counters belong to one segment, pass within one query, and are never stored.
 * <pre>
 * counters | analysis | size of the parts after the last compaction | part ... |
 * </pre>
 */
public record ChunkAnalysis(AnalysisSpec.Mergeable spec, ObservationBounds bounds)
{
    private static final int MIN_COMPACTION_BYTES = 16 * 1024;
    private static final long MAX_LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final ExecutionLimits LIMITS = new ExecutionLimits(ExecutionLimits.DEFAULT_MAX_CELLS, ExecutionLimits.DEFAULT_MAX_SEGMENTS, Long.MAX_VALUE);

    /**
     * Returns empty if there is no event.
     *
     * @param serializedSpec from {@link SpecSerializer}
     * @param newestDays as {@link CutoffPolicy#selectNewestDays} returns them
     */
    public static Optional<ChunkAnalysis> create(byte[] serializedSpec, Optional<ZoneId> wholeDaysIn, List<Long> newestDays, ZonedDateTime now)
    {
        AnalysisSpec.Mergeable spec = SpecSerializer.deserialize(new ByteReader(serializedSpec));
        CutoffPolicy cutoffPolicy = new CutoffPolicy(BucketUnit.DAY, Optional.empty(), wholeDaysIn);
        EventTimeCollector times = new EventTimeCollector(BucketUnit.DAY);
        newestDays.forEach(day -> times.addSecond(BucketUnit.DAY.getFirstSecond(day)));
        Optional<InputStatistics> statistics = InputStatistics.compute(times.buildInput().stream().toList(), cutoffPolicy, now);
        statistics.ifPresent(InputStatistics::checkNotAllInFuture);
        return statistics.flatMap(value -> value.computeBounds(cutoffPolicy, now)).map(bounds -> new ChunkAnalysis(spec, bounds));
    }

    public static ChunkAnalysis deserialize(byte[] bytes)
    {
        ByteReader in = new ByteReader(bytes);
        AnalysisSpec.Mergeable spec = SpecSerializer.deserialize(in);
        long lastSecond = in.readSigned();
        long lastDay = BucketUnit.DAY.toBucket(lastSecond);
        if (lastDay < Integer.MIN_VALUE || lastDay > MAX_LAST_DAY) {
            throw PartialResult.incompatibleException("the last day must be from %s to %s, but is %s".formatted(Integer.MIN_VALUE, MAX_LAST_DAY, lastDay));
        }
        return new ChunkAnalysis(spec, new ObservationBounds(lastSecond, in.readSigned()));
    }

    public byte[] serialize()
    {
        return SpecSerializer.serialize(spec)
                .writeSigned(bounds.lastSecond())
                .writeSigned(bounds.firstOpenSecond())
                .toByteArray();
    }

    /**
     * Returns the counters of each segment that has users.
     */
    public Map<Integer, byte[]> count(List<ScanInput> inputs, SegmentDictionary segments)
    {
        inputs.forEach(input -> input.checkResolution(spec.getBucketUnit()));
        AnalysisAccumulator.Mergeable accumulator = spec.createAccumulator(bounds, LIMITS);
        UserScan scan = new UserScan(inputs, segments, bounds.lastSecond());
        // an accumulator yields only when its budget is exhausted
        WorkBudget unlimited = new WorkBudget(Long.MAX_VALUE);
        while (scan.next(unlimited)) {
            checkState(accumulator.addUser(scan.getUser(), unlimited), "Accumulator yielded with an unlimited budget");
        }
        return serializeCounters(accumulator);
    }

    /**
     * Merges the counters of disjoint chunks. Parts are appended until they have doubled in size, so that few calls decode them.
     */
    public static byte[] merge(byte[] left, byte[] right)
    {
        Counters first = Counters.parse(left);
        Counters second = Counters.parse(right);
        if (!Arrays.equals(first.analysis, second.analysis)) {
            throw PartialResult.incompatibleException("the chunks were counted with different arguments or last days");
        }
        ByteWriter parts = new ByteWriter();
        first.appendPartsTo(parts);
        second.appendPartsTo(parts);
        int compactedBytes = Math.max(first.compactedBytes, second.compactedBytes);
        byte[] merged = Counters.serialize(first.analysis, compactedBytes, parts);
        if (parts.size() < 2L * compactedBytes + MIN_COMPACTION_BYTES) {
            return merged;
        }
        ChunkAnalysis analysis = deserialize(first.analysis);
        return analysis.serializeCounters(analysis.loadCounters(Counters.parse(merged))).getOrDefault(0, merged);
    }

    /**
     * Returns the work that writes the result rows of merged counters, in segment 0.
     *
     * @throws RetentionException if the rows do not have {@code expectedTypes}
     */
    public static ResumableWork<RowWriter> createOutput(byte[] bytes, List<ResultColumn.Type> expectedTypes)
    {
        Counters counters = Counters.parse(bytes);
        ChunkAnalysis analysis = deserialize(counters.analysis);
        List<ResultColumn.Type> types = analysis.spec.getResultColumns().stream().map(ResultColumn::type).toList();
        if (!types.equals(expectedTypes)) {
            throw PartialResult.incompatibleException("expected the result types %s, found %s".formatted(expectedTypes, types));
        }
        return analysis.loadCounters(counters).finish();
    }

    private AnalysisAccumulator.Mergeable loadCounters(Counters counters)
    {
        AnalysisAccumulator.Mergeable accumulator = spec.createAccumulator(bounds, LIMITS);
        ByteReader parts = new ByteReader(counters.bytes);
        parts.setRange(counters.partsOffset, counters.bytes.length);
        while (parts.hasRemaining()) {
            accumulator.mergePartialResult(0, new ByteReader(parts.readBytes()));
        }
        return accumulator;
    }

    private Map<Integer, byte[]> serializeCounters(AnalysisAccumulator.Mergeable accumulator)
    {
        Map<Integer, ByteWriter> partsBySegment = new HashMap<>();
        accumulator.getPartialResults().forEachRemaining(result -> {
            partsBySegment.putIfAbsent(result.segment(), new ByteWriter());
            partsBySegment.get(result.segment()).writeBytes(result.content().toByteArray());
        });
        byte[] analysis = serialize();
        return Map.copyOf(Maps.transformValues(partsBySegment, parts -> Counters.serialize(analysis, parts.size(), parts)));
    }

    private static final class Counters
    {
        private final byte[] bytes;
        private final byte[] analysis;
        private final int compactedBytes;
        private final int partsOffset;

        static Counters parse(byte[] bytes)
        {
            return new Counters(bytes, new ByteReader(bytes));
        }

        static byte[] serialize(byte[] analysis, int compactedBytes, ByteWriter parts)
        {
            ByteWriter out = new ByteWriter().writeBytes(analysis).writeUnsigned(compactedBytes);
            out.appendBytes(parts.ensureWritable(0), 0, parts.size());
            return out.toByteArray();
        }

        private Counters(byte[] bytes, ByteReader in)
        {
            this.bytes = bytes;
            this.analysis = in.readBytes();
            this.compactedBytes = in.readBoundedInt(bytes.length);
            this.partsOffset = in.getPosition();
        }

        void appendPartsTo(ByteWriter out)
        {
            out.appendBytes(bytes, partsOffset, bytes.length - partsOffset);
        }
    }
}
