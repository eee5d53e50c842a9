package io.trinoretention.plugin.scalar;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlock;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.analysis.distributed.ChunkAnalysis;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.store.event.EventListDecoder;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.EventTimes;
import io.trinoretention.plugin.reader.TrinoTypes;
import io.trinoretention.plugin.tablefunction.PageRowWriter;
import io.trinoretention.plugin.tablefunction.SegmentReader;

import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * The hidden functions that run a {@link ChunkAnalysis} for the views of named events. They are free to change.
 */
public final class ChunkAnalysisFunctions
{
    private static final String BYTES = StandardTypes.VARBINARY;
    private static final TypeOperators OPERATORS = new TypeOperators();

    private static final List<ResultColumn.Type> PAIR_TYPES = List.of(
            ResultColumn.Type.DATE,
            ResultColumn.Type.INTEGER,
            ResultColumn.Type.BIGINT,
            ResultColumn.Type.BIGINT,
            ResultColumn.Type.DOUBLE,
            ResultColumn.Type.BOOLEAN);

    private ChunkAnalysisFunctions() {}

    /**
     * Returns the days that can be the newest one.
     *
     * @param eventDays the epoch days with events, or NULL for none
     */
    @ScalarFunction(value = "retention_newest_days", hidden = true)
    @SqlType("array(date)")
    public static Block selectNewestDays(ConnectorSession session, @SqlNullable @SqlType("array(bigint)") Block eventDays)
    {
        List<Long> days = readLongs(BIGINT, eventDays);
        translateErrors(() -> days.forEach(ChunkAnalysisFunctions::checkEpochDay));
        return BlockValues.toArray(DATE, CutoffPolicy.selectNewestDays(days, getNow(session)));
    }

    @ScalarFunction(value = "retention_chunk_analysis", hidden = true)
    @SqlNullable
    @SqlType(BYTES)
    public static Slice createAnalysis(
            ConnectorSession session,
            @SqlType(BYTES) Slice spec,
            @SqlNullable @SqlType(StandardTypes.VARCHAR) Slice wholeDaysIn,
            @SqlType("array(date)") Block newestDays)
    {
        return translateErrors(() -> {
            Optional<ZoneId> zone = Optional.ofNullable(wholeDaysIn).map(name -> EventTimes.parseZone("whole_days_in", name.toStringUtf8()));
            return ChunkAnalysis.create(spec.getBytes(), zone, readLongs(DATE, newestDays), getNow(session))
                    .map(analysis -> Slices.wrappedBuffer(analysis.serialize()))
                    .orElse(null);
        });
    }

    /**
     * Counts an analysis over the event lists of a chunk.
     *
     * @param lists all event lists of one chunk, as rows of the name, the days and the details, which only roles need
     */
    @ScalarFunction(value = "retention_count_lists", hidden = true)
    @SqlNullable
    @SqlType(BYTES)
    public static Slice countLists(
            @SqlType(BYTES) Slice analysis,
            @SqlType("array(row(varchar, varbinary, varbinary))") Block lists,
            @SqlType(StandardTypes.BOOLEAN) boolean hasRoles)
    {
        List<Block> fields = RowBlock.getRowFieldsFromBlock(lists);
        return translateErrors(() -> {
            ListMultimap<String, EventListReader> listsByName = ArrayListMultimap.create();
            for (int position = 0; position < lists.getPositionCount(); position++) {
                String eventName = fields.get(0).isNull(position) ? EventRoles.ANY_EVENT : VARCHAR.getSlice(fields.get(0), position).toStringUtf8();
                byte[] days = VARBINARY.getSlice(fields.get(1), position).getBytes();
                listsByName.put(eventName, new EventListReader(days, BlockValues.findBytes(fields.get(2), position)));
            }
            List<ScanInput> inputs = EventListDecoder.decodeScanInputs(listsByName, hasRoles);
            byte[] counters = ChunkAnalysis.deserialize(analysis.getBytes()).count(inputs, SegmentDictionary.withoutColumns()).get(0);
            return counters == null ? null : Slices.wrappedBuffer(counters);
        });
    }

    @ScalarFunction(value = "retention_pair_rows", hidden = true)
    @SqlType("array(row(date, integer, bigint, bigint, double, boolean))")
    public static Block listPairRows(@SqlType(BYTES) Slice counters)
    {
        return listRows(counters, PAIR_TYPES);
    }

    @ScalarFunction(value = "retention_predictor_rows", hidden = true)
    @SqlType("array(row(varchar, integer, bigint, bigint, bigint, bigint, double, double, double, double))")
    public static Block listPredictorRows(@SqlType(BYTES) Slice counters)
    {
        return listRows(counters, PredictorsSpec.COLUMNS.stream().map(ResultColumn::type).toList());
    }

    static SegmentReader createSegmentReader(List<Type> columnTypes)
    {
        List<Integer> channels = IntStream.range(0, columnTypes.size()).boxed().toList();
        return new SegmentReader(channels, columnTypes, OPERATORS, ExecutionLimits.DEFAULT_MAX_SEGMENTS);
    }

    private static Block listRows(Slice counters, List<ResultColumn.Type> columnTypes)
    {
        List<Type> types = columnTypes.stream().map(TrinoTypes::toTrinoType).toList();
        ResumableWork<RowWriter> output = translateErrors(() -> ChunkAnalysis.createOutput(counters.getBytes(), columnTypes));
        RowBlockBuilder rows = RowType.anonymous(types).createBlockBuilder(null, 1);
        boolean isFinished = false;
        while (!isFinished) {
            PageRowWriter writer = new PageRowWriter(types, createSegmentReader(List.of()));
            isFinished = translateErrors(() -> output.advance(new WorkBudget(), writer));
            Page page = writer.buildPage();
            Block[] fields = IntStream.range(0, types.size()).mapToObj(page::getBlock).toArray(Block[]::new);
            rows.appendRange(RowBlock.fromFieldBlocks(page.getPositionCount(), fields), 0, page.getPositionCount());
        }
        return rows.build();
    }

    private static List<Long> readLongs(Type type, Block array)
    {
        return IntStream.range(0, array == null ? 0 : array.getPositionCount())
                .filter(position -> !array.isNull(position))
                .mapToObj(position -> type.getLong(array, position))
                .toList();
    }

    private static void checkEpochDay(long day)
    {
        if (day < Integer.MIN_VALUE || day > Integer.MAX_VALUE) {
            throw invalidArgument("An epoch day must be from %s to %s, but is %s".formatted(Integer.MIN_VALUE, Integer.MAX_VALUE, day));
        }
    }

    private static ZonedDateTime getNow(ConnectorSession session)
    {
        return session.getStart().atZone(session.getTimeZoneKey().getZoneId());
    }
}
