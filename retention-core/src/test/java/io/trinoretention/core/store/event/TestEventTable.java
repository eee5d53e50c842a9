package io.trinoretention.core.store.event;

import io.trinoretention.core.format.EventColumns;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.EventList;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.EventListWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;

final class TestEventTable
{
    @Test
    void testRowCountsBeyondOneEntryAreKept()
    {
        EventTable table = new EventTable(0);
        int user = table.getUsers().getOrAddUser(1, 0);
        EventEntry entry = new EventEntry();
        for (int rowCount : List.of(Integer.MAX_VALUE - 1, 1, 5, 2)) {
            entry.set(100, rowCount % 1000, 200, EventEntry.START, rowCount);
            table.addEntry(user, 0, 0, entry);
        }
        table.sort();

        EventColumns entries = table.getEntries();
        assertThat(Arrays.copyOf(entries.getColumn(EventField.ROW_COUNT), entries.size())).containsExactly(Integer.MAX_VALUE, 7);
        assertThat(Arrays.copyOf(entries.getColumn(EventField.SECOND_OF_DAY), entries.size())).containsExactly(1, 2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 9, 300})
    void testListsOfEveryBitWidthAreReadAsWritten(int entryCount)
    {
        Random random = new Random(entryCount);
        for (int shift = 0; shift < Integer.SIZE; shift++) {
            EventColumns written = new EventColumns(entryCount);
            written.addRows(entryCount);
            for (int row = 0; row < entryCount; row++) {
                written.getColumn(EventField.USER)[row] = row / 2;
                written.getColumn(EventField.DAY)[row] = random.nextInt() >> shift;
                written.getColumn(EventField.PARTITION_TAG)[row] = random.nextInt() >> shift;
                written.getColumn(EventField.ROW_COUNT)[row] = random.nextInt() >>> 1 >>> shift;
            }
            EventList list = new EventListWriter(written, entryCount).write(IntStream.range(0, entryCount).toArray(), 0, entryCount);

            EventTable table = new EventTable(entryCount);
            table.addList(new EventListReader(list), 0, 0);
            for (EventField field : EventField.values()) {
                assertThat(table.getEntries().getColumn(field)).as("%s with shift %s", field, shift).isEqualTo(written.getColumn(field));
            }
        }
    }
}
