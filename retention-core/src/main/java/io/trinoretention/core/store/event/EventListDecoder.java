package io.trinoretention.core.store.event;

import com.google.common.collect.ListMultimap;
import io.trinoretention.core.collection.Runs;
import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueWriter;
import io.trinoretention.core.scan.EventRole;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.format.EventField.DAY;
import static io.trinoretention.core.format.EventField.FLAGS;
import static io.trinoretention.core.format.EventField.ROW_COUNT;
import static io.trinoretention.core.format.EventField.SECOND_OF_DAY;
import static io.trinoretention.core.format.EventField.USER;
import static java.lang.Math.toIntExact;

/**
 * Converts the event lists of one chunk to the values that analyses scan.
 */
public final class EventListDecoder
{
    private interface UserWriter
    {
        void writeUser(long keyHigh, long keyLow, int fromRow, int toRow, ValueWriter out);
    }

    private final ChunkKeys keys;
    private final EventColumns entries;
    private final UserValueEncoder encoder;

    /**
     * Returns the union of {@code lists}.
     */
    public static Optional<UserSetValue> decodeActivity(List<EventListReader> lists, ChunkKeys keys)
    {
        return new EventListDecoder(lists, keys, List.of(USER, DAY, SECOND_OF_DAY)).buildActivity(0);
    }

    public static Optional<UserSetValue> decodeCounts(EventListReader list, ChunkKeys keys)
    {
        EventListDecoder decoder = new EventListDecoder(List.of(list), keys, List.of(USER, DAY, ROW_COUNT));
        return decoder.buildValue(ValueContent.AMOUNTS, decoder.encoder::writeRowCounts);
    }

    public static Optional<UserSetValue> decodeAmounts(EventListReader list, ChunkKeys keys)
    {
        EventListDecoder decoder = new EventListDecoder(List.of(list), keys, List.of(USER, DAY));
        list.readAmounts(decoder.entries, 0);
        return decoder.entries.hasAmounts() ? decoder.buildValue(ValueContent.AMOUNTS, decoder.encoder::writeAmounts) : Optional.empty();
    }

    /**
     * Returns the starts, the returns and each name's counts by user index, in segment 0.
     *
     * @param hasRoles if false, every entry is both a start and a return
     */
    public static List<ScanInput> decodeScanInputs(ListMultimap<String, EventListReader> listsByName, boolean hasRoles)
    {
        EventListDecoder decoder = new EventListDecoder(List.copyOf(listsByName.values()), ChunkKeys.INDEXES, List.of(USER, DAY, FLAGS));
        List<ScanInput> inputs = new ArrayList<>();
        if (hasRoles) {
            decoder.buildActivity(EventEntry.START).ifPresent(value -> inputs.add(new ScanInput(value, EventRole.START, 0)));
            decoder.buildActivity(EventEntry.RETURN).ifPresent(value -> inputs.add(new ScanInput(value, EventRole.RETURN, SegmentDictionary.NONE)));
        }
        else {
            decoder.buildActivity(0).ifPresent(value -> inputs.add(new ScanInput(value, EventRole.BOTH, 0)));
        }
        listsByName.forEach((name, list) -> decodeCounts(list, ChunkKeys.INDEXES)
                .ifPresent(value -> inputs.add(new ScanInput(value, EventRole.COUNTS, SegmentDictionary.NONE, Optional.of(name)))));
        return inputs;
    }

    private EventListDecoder(List<EventListReader> lists, ChunkKeys keys, List<EventField> fields)
    {
        this.keys = keys;
        this.entries = new EventColumns(toIntExact(lists.stream().mapToLong(EventListReader::getEntryCount).sum()));
        for (EventListReader list : lists) {
            keys.checkUserCount(list);
            list.appendTo(entries, fields);
        }
        if (lists.size() > 1) {
            entries.sort(List.of(USER));
        }
        this.encoder = new UserValueEncoder(entries);
    }

    private Optional<UserSetValue> buildActivity(int requiredFlags)
    {
        return buildValue(ValueContent.ACTIVITY, (high, low, fromRow, toRow, out) -> encoder.writeActivity(high, low, fromRow, toRow, requiredFlags, out));
    }

    private Optional<UserSetValue> buildValue(ValueContent content, UserWriter userWriter)
    {
        ValueWriter out = UserValueEncoder.createWriter(content, keys.getIdKind());
        int[] users = entries.getColumn(USER);
        int fromRow = 0;
        for (int toRow : Runs.findEnds(List.of(users), 0, entries.size())) {
            userWriter.writeUser(keys.getKeyHigh(users[fromRow]), keys.getKeyLow(users[fromRow]), fromRow, toRow, out);
            fromRow = toRow;
        }
        return out.finish();
    }
}
