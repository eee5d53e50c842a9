package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.store.event.ChunkKeys;
import io.trinoretention.core.store.event.EventListDecoder;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.core.store.event.EventSummary;
import io.trinoretention.core.store.event.PackedList;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * The hidden functions that read a store's named events. They are free to change.
 */
public final class EventListFunctions
{
    private static final String BYTES = StandardTypes.VARBINARY;

    private EventListFunctions() {}

    /**
     * Returns the keys of a chunk's users, in order.
     *
     * @param userValues the starts, returns and others of one chunk, any of which may be NULL
     */
    @ScalarFunction(value = "retention_chunk_keys", hidden = true)
    @SqlType(BYTES)
    public static Slice collectKeys(@SqlType("array(varbinary)") Block userValues)
    {
        return translateErrors(() -> Slices.wrappedBuffer(ChunkKeys.serialize(parseValues(userValues))));
    }

    /**
     * Converts an event list to an activity value.
     *
     * @param details NULL if the time of a user's first event is not needed
     */
    @ScalarFunction(value = "retention_list_activity", hidden = true)
    @SqlNullable
    @SqlType(BYTES)
    public static Slice decodeActivity(@SqlType(BYTES) Slice days, @SqlNullable @SqlType(BYTES) Slice details, @SqlType(BYTES) Slice keys)
    {
        return decode((list, chunkKeys) -> EventListDecoder.decodeActivity(List.of(list), chunkKeys), days, details, keys);
    }

    @ScalarFunction(value = "retention_list_counts", hidden = true)
    @SqlNullable
    @SqlType(BYTES)
    public static Slice decodeCounts(@SqlType(BYTES) Slice days, @SqlType(BYTES) Slice keys)
    {
        return decode(EventListDecoder::decodeCounts, days, null, keys);
    }

    @ScalarFunction(value = "retention_list_amounts", hidden = true)
    @SqlNullable
    @SqlType(BYTES)
    public static Slice decodeAmounts(@SqlType(BYTES) Slice days, @SqlType(BYTES) Slice details, @SqlType(BYTES) Slice keys)
    {
        return decode(EventListDecoder::decodeAmounts, days, details, keys);
    }

    @ScalarFunction(value = "retention_pack_list", hidden = true)
    @SqlType(BYTES)
    public static Slice packList(
            @SqlType(StandardTypes.BIGINT) long storeVersion,
            @SqlType(StandardTypes.BIGINT) long chunkId,
            @SqlType(BYTES) Slice days,
            @SqlNullable @SqlType(BYTES) Slice details)
    {
        return Slices.wrappedBuffer(new PackedList(storeVersion, chunkId, days.getBytes(), Optional.ofNullable(details).map(Slice::getBytes)).serialize());
    }

    @ScalarFunction(value = "retention_event_statistics", hidden = true)
    @SqlType("array(row(varchar, bigint, bigint, date, date))")
    public static Block listStatistics(@SqlType(BYTES) Slice summary)
    {
        return BlockValues.toRowArray(
                List.of(VARCHAR, BIGINT, BIGINT, DATE, DATE),
                parseStatistics(summary),
                name -> List.of(utf8Slice(name.eventName()), name.eventCount(), name.userCount(), name.firstDay(), name.lastDay()));
    }

    @ScalarFunction(value = "retention_event_names", hidden = true)
    @SqlType("array(varchar)")
    public static Block listNames(@SqlType(BYTES) Slice summary)
    {
        return BlockValues.toArray(VARCHAR, parseStatistics(summary).stream().map(name -> utf8Slice(name.eventName())).toList());
    }

    @ScalarFunction(value = "retention_event_days", hidden = true)
    @SqlType("array(bigint)")
    public static Block listEventDays(@SqlType(BYTES) Slice ledger)
    {
        return BlockValues.toArray(BIGINT, List.copyOf(LedgerFunctions.parseLedger(ledger).eventCounts().keySet()));
    }

    /**
     * Returns true, or fails if a source without a store has too many names.
     */
    @ScalarFunction(value = "retention_check_name_count", hidden = true)
    @SqlType(StandardTypes.BOOLEAN)
    public static boolean checkNameCount(@SqlType(StandardTypes.BIGINT) long nameCount)
    {
        return translateErrors(() -> {
            EventNameDictionary.checkNameCount(nameCount);
            return true;
        });
    }

    /**
     * Skips NULL elements. A NULL array has none.
     */
    private static List<UserSetValue> parseValues(Block values)
    {
        return IntStream.range(0, values == null ? 0 : values.getPositionCount())
                .filter(position -> !values.isNull(position))
                .mapToObj(position -> ValueFunctions.parseValue(VARBINARY.getSlice(values, position)))
                .toList();
    }

    private static List<EventSummary.NameStatistics> parseStatistics(Slice summary)
    {
        return translateErrors(() -> EventSummary.deserialize(summary.getBytes()).getStatistics());
    }

    private static Slice decode(BiFunction<EventListReader, ChunkKeys, Optional<UserSetValue>> decoder, Slice days, Slice details, Slice keys)
    {
        return translateErrors(() -> {
            EventListReader list = new EventListReader(days.getBytes(), Optional.ofNullable(details).map(Slice::getBytes));
            ChunkKeys chunkKeys = ChunkKeys.wrap(keys.byteArray(), keys.byteArrayOffset(), keys.length());
            return decoder.apply(list, chunkKeys)
                    .map(value -> Slices.wrappedBuffer(value.getBytes()))
                    .orElse(null);
        });
    }
}
