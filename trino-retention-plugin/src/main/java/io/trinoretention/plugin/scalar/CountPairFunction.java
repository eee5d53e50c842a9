package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.distributed.ChunkAnalysis;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.scan.EventRole;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.store.event.ChunkKeys;
import io.trinoretention.core.store.event.EventListDecoder;
import io.trinoretention.plugin.tablefunction.SegmentReader;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * Counts one start event against one return event in one chunk of users, and returns the counters of each segment. It is free to change.
 * The events are parts, of which a name can have several in each segment. A part is an activity value, or else the days and details of an event list.
 */
@ScalarFunction(value = "retention_count_pair", hidden = true)
public final class CountPairFunction
{
    private static final int SEGMENT_FIELD = 0;
    private static final int ACTIVITY_FIELD = 1;
    private static final int DAYS_FIELD = 2;
    private static final int DETAILS_FIELD = 3;

    private CountPairFunction() {}

    /**
     * Counts the retention of one pair of events in a chunk.
     *
     * @param returns NULL if no user of the chunk has the return event
     * @param isSameEvent whether the starts are the returns, which are then not read
     */
    @TypeParameter("S")
    @SqlType("array(row(S, varbinary))")
    public static Block countPair(
            @TypeParameter("S") Type segmentType,
            @SqlType(StandardTypes.VARBINARY) Slice analysis,
            @SqlType("array(row(S, varbinary, varbinary, varbinary))") Block starts,
            @SqlNullable @SqlType("array(row(boolean, varbinary, varbinary, varbinary))") Block returns,
            @SqlType(StandardTypes.BOOLEAN) boolean isSameEvent)
    {
        return translateErrors(() -> {
            if (!(segmentType instanceof RowType rowType) || !rowType.isOrderable()) {
                throw invalidArgument("The segment of a part must be an orderable row, but has the type " + segmentType.getDisplayName());
            }
            SegmentReader segmentReader = ChunkAnalysisFunctions.createSegmentReader(rowType.getFields().stream().map(RowType.Field::getType).toList());
            Page segments = new Page(RowBlock.getRowFieldsFromBlock(RowBlock.getRowFieldsFromBlock(starts).get(SEGMENT_FIELD)).toArray(Block[]::new));
            EventRole startRole = isSameEvent ? EventRole.BOTH : EventRole.START;
            List<ScanInput> inputs = readInputs(starts, startRole, position -> segmentReader.readSegment(segments, position));
            if (returns != null && !isSameEvent) {
                inputs.addAll(readInputs(returns, EventRole.RETURN, _ -> SegmentDictionary.NONE));
            }
            Map<Integer, byte[]> countersBySegment = ChunkAnalysis.deserialize(analysis.getBytes()).count(inputs, segmentReader.getDictionary());
            return writeCounters(rowType, segmentReader, countersBySegment);
        });
    }

    private static List<ScanInput> readInputs(Block parts, EventRole role, IntUnaryOperator segmentReader)
    {
        List<Block> fields = RowBlock.getRowFieldsFromBlock(parts);
        List<ScanInput> inputs = new ArrayList<>();
        Map<Integer, List<EventListReader>> listsBySegment = new HashMap<>();
        for (int position = 0; position < parts.getPositionCount(); position++) {
            int segment = segmentReader.applyAsInt(position);
            BlockValues.findBytes(fields.get(ACTIVITY_FIELD), position)
                    .ifPresent(activity -> inputs.add(new ScanInput(UserSetValue.parse(activity), role, segment)));
            Optional<byte[]> details = BlockValues.findBytes(fields.get(DETAILS_FIELD), position);
            BlockValues.findBytes(fields.get(DAYS_FIELD), position)
                    .ifPresent(days -> listsBySegment.computeIfAbsent(segment, _ -> new ArrayList<>()).add(new EventListReader(days, details)));
        }
        listsBySegment.forEach((segment, lists) -> EventListDecoder.decodeActivity(lists, ChunkKeys.INDEXES)
                .ifPresent(value -> inputs.add(new ScanInput(value, role, segment))));
        return inputs;
    }

    private static Block writeCounters(RowType segmentType, SegmentReader segmentReader, Map<Integer, byte[]> countersBySegment)
    {
        RowBlockBuilder out = RowType.anonymous(List.of(segmentType, VARBINARY)).createBlockBuilder(null, countersBySegment.size());
        countersBySegment.forEach((segment, counters) -> out.buildEntry(fields -> {
            ((RowBlockBuilder) fields.get(0)).buildEntry(columns -> {
                for (int column = 0; column < columns.size(); column++) {
                    segmentReader.writeValue(segment, column, columns.get(column));
                }
            });
            VARBINARY.writeSlice(fields.get(1), Slices.wrappedBuffer(counters));
        }));
        return out.build();
    }
}
