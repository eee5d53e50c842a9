package io.trinoretention.plugin.aggregation;

import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlock;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.AggregationState;
import io.trino.spi.function.BlockIndex;
import io.trino.spi.function.BlockPosition;
import io.trino.spi.function.CombineFunction;
import io.trino.spi.function.Description;
import io.trino.spi.function.InputFunction;
import io.trino.spi.function.OutputFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.store.event.DateTextFormat;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.plugin.reader.EventReader;

import java.util.List;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.plugin.error.RetentionErrorCode.toTrinoException;

/**
 * The one pass of a refresh over its source. Each id and time is converted once, and the partition counts come from the very rows that are stored.
 */
@AggregationFunction(value = "retention_entries", hidden = true)
@Description("Encodes source rows as batches for the refresh of a store")
public final class EntryAggregation
{
    private static final int AMOUNT_FIELD = 0;
    private static final int NAME_FIELD = 1;
    private static final int RAW_ID_FIELD = 2;
    private static final int IS_START_FIELD = 3;
    private static final int IS_RETURN_FIELD = 4;

    private EntryAggregation() {}

    /**
     * Trino compiles a loop for each combination of its arguments' block types, 3^n in all, so the rarer arguments share a row.
     *
     * @param partitionKey the partition id, followed by the bits of {@link DateTextFormat}
     * @param details the amount, the event name, the raw id, and whether the event is a start and a return
     */
    @InputFunction
    @TypeParameter("I")
    @TypeParameter("T")
    @TypeParameter("A")
    public static void input(
            @TypeParameter("I") Type idType,
            @TypeParameter("T") Type timeType,
            @TypeParameter("A") Type amountType,
            @AggregationState EntryAggregationState wrapper,
            @SqlNullable @BlockPosition @SqlType("I") ValueBlock ids,
            @BlockIndex int idPosition,
            @SqlNullable @BlockPosition @SqlType("T") ValueBlock times,
            @BlockIndex int timePosition,
            @SqlType(StandardTypes.BIGINT) long partitionKey,
            @SqlType(StandardTypes.BIGINT) long fileVersion,
            @BlockPosition @SqlType("row(A, varchar, varbinary, boolean, boolean)") ValueBlock details,
            @BlockIndex int position)
    {
        GroupedEntryAggregationState state = wrapper.unwrap();
        List<Block> fields = state.getFieldBlocks((RowBlock) details);
        Block amounts = fields.get(AMOUNT_FIELD);
        long partitionId = partitionKey >> DateTextFormat.BIT_COUNT;
        try {
            EventReader reader = state.getEventReader(idType, timeType, amountType);
            boolean hasAmount = !amounts.isNull(position);
            boolean isEvent = !ids.isNull(idPosition) && !times.isNull(timePosition) && (hasAmount
                    ? reader.readEvent(ids, idPosition, times, timePosition, amounts.getUnderlyingValueBlock(), amounts.getUnderlyingValuePosition(position))
                    : reader.readEvent(ids, idPosition, times, timePosition));
            state.countRow(partitionId, !isEvent, PartitionCounts.hashFile(fileVersion), partitionKey - (partitionId << DateTextFormat.BIT_COUNT));
            if (!isEvent) {
                return;
            }
            int startFlag = BOOLEAN.getBoolean(fields.get(IS_START_FIELD), position) ? EventEntry.START : 0;
            int returnFlag = BOOLEAN.getBoolean(fields.get(IS_RETURN_FIELD), position) ? EventEntry.RETURN : 0;
            int nameIndex = state.getNameIndex(fields.get(NAME_FIELD), position);
            Block rawIds = fields.get(RAW_ID_FIELD);
            byte[] rawId = rawIds.isNull(position) ? null : VARBINARY.getSlice(rawIds, position).getBytes();
            state.addEntry(partitionId, startFlag | returnFlag, nameIndex, hasAmount, rawId);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    @CombineFunction
    public static void combine(@AggregationState EntryAggregationState state, @AggregationState EntryAggregationState other)
    {
        state.unwrap().combine(other.unwrap());
    }

    @OutputFunction("array(varbinary)")
    public static void output(@AggregationState EntryAggregationState state, BlockBuilder out)
    {
        state.unwrap().writeBatches(out);
    }
}
