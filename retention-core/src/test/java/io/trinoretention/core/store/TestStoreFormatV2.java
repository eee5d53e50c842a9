package io.trinoretention.core.store;

import io.trinoretention.core.RetentionException;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventField;
import io.trinoretention.core.format.EventList;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.TestingValues;
import io.trinoretention.core.format.UserIdList;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.store.event.EventSummary;
import io.trinoretention.core.store.event.EventTable;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.LedgerPartition;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.ledger.RefreshRecord;
import io.trinoretention.core.store.ledger.StoreDefinition;
import org.junit.jupiter.api.Test;

import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;

import static io.trinoretention.core.format.EventEntry.MIGRATED;
import static io.trinoretention.core.format.EventEntry.NAMED;
import static io.trinoretention.core.format.EventEntry.RETURN;
import static io.trinoretention.core.format.EventEntry.START;
import static java.math.BigInteger.ONE;
import static java.math.BigInteger.TEN;
import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Users' stores hold blobs like these files, which the plugin did not write. Neither the files nor what is expected of them may ever change.
 */
final class TestStoreFormatV2
{
    private static final long DAY = LocalDate.of(2024, 3, 1).toEpochDay();
    private static final Instant TIME = Instant.parse("2024-03-01T09:30:15.123Z");
    // After the length of the magic text and its four letters
    private static final int VERSION_OFFSET = 5;

    private record DecodedEntry(int userIndex, long day, int secondOfDay, long partitionId, int flags, long rowCount, BigInteger amountMillionths) {}

    @Test
    void testEventList()
    {
        EventTable table = new EventTable(0);
        table.addList(new EventListReader(new EventList(readGoldenFile("event-days"), readGoldenFile("event-details"))), 0, 0);
        List<DecodedEntry> entries = new ArrayList<>();
        EventEntry entry = new EventEntry();
        for (int row = 0; row < table.getEntries().size(); row++) {
            table.readEntry(row, entry);
            entries.add(decodeEntry(table.getEntries().getColumn(EventField.USER)[row], entry));
        }
        assertThat(entries).containsExactly(
                new DecodedEntry(0, DAY, 34_215, 2 * DAY, START | RETURN, 1, ZERO),
                new DecodedEntry(0, DAY, 0, 2 * DAY + 1, START | RETURN, 2, ZERO),
                new DecodedEntry(0, DAY + 70, 86_399, 2 * (DAY + 72), RETURN | NAMED, Integer.MAX_VALUE, BigInteger.valueOf(19_990_000)),
                new DecodedEntry(1, -2, 86_399, -4, START | MIGRATED, 0, ZERO),
                new DecodedEntry(299, DAY + 1, 65_536, 2 * (DAY + 1), START | RETURN, 1, ONE.subtract(TEN.pow(38))),
                new DecodedEntry(299, LocalDate.of(9999, 12, 31).toEpochDay(), 1, 0, 0, 1, ZERO));
    }

    @Test
    void testIdLists()
    {
        assertThat(readIds(readGoldenFile("ids-text"))).map(id -> new String(id, UTF_8)).containsExactly("user-0", "用户", "x".repeat(200));
        assertThat(readKeys("ids-numeric", IdKind.NUMERIC)).containsExactly(createKey(key -> key.setNumber(-1)), createKey(key -> key.setNumber(258)));
        assertThat(readKeys("ids-uuid", IdKind.UUID)).containsExactly(createKey(key -> key.setUuid(0x0123456789AB4DEFL, 0x8000000000000001L)));
    }

    @Test
    void testLedger()
    {
        Map<String, String> columns = Map.of("event_time", "ts", "user_id", "uid");
        Map<Long, LedgerPartition> partitions = Map.ofEntries(
                Map.entry(0L, new LedgerPartition(7, 7, 7, 0, false, Set.of())),
                Map.entry(2 * (DAY - 9), new LedgerPartition(LedgerPartition.UNKNOWN, 0, 0, 0, true, Set.of(DAY - 10, DAY - 9))),
                Map.entry(2 * DAY + 1, new LedgerPartition(5_000_000_000L, 12, 4_999_999_990L, Long.MIN_VALUE, false, Set.of())));
        List<RefreshKind> kinds = List.of(
                RefreshKind.FIRST_LOAD, RefreshKind.REFRESH, RefreshKind.REBUILD, RefreshKind.RELOAD, RefreshKind.ERASE, RefreshKind.MIGRATION);
        List<RefreshRecord> refreshes = IntStream.range(0, kinds.size())
                .mapToObj(index -> new RefreshRecord(TIME.plusMillis(index - 5L), "etl", kinds.get(index), 1, 200, 3, 4, index))
                .toList();
        assertThat(Ledger.deserialize(readGoldenFile("ledger"))).isEqualTo(new Ledger(
                Optional.of(new StoreDefinition("retention.shop", "hive.web.events", "dt", columns, Map.of("国家", "varchar"), true)),
                new TreeMap<>(partitions),
                new TreeMap<>(Map.of(-2L, 1L, DAY, 4_999_999_987L)),
                DAY - 3,
                9,
                Optional.of(TIME),
                Optional.of(Instant.parse("2024-02-29T09:30:15.123Z")),
                refreshes,
                List.of("first line", "second line")));
        assertThat(Ledger.deserialize(readGoldenFile("ledger-empty"))).isEqualTo(Ledger.EMPTY);
    }

    @Test
    void testNewerVersionsAreRejected()
    {
        EventList list = new EventList(readGoldenFile("event-days"), readGoldenFile("event-details"));
        assertNewerVersionRejected(list.days().clone(), "event list", days -> new EventListReader(new EventList(days, list.details())));
        assertNewerVersionRejected(list.details().clone(), "event details", details -> new EventListReader(new EventList(list.days(), details)));
        assertNewerVersionRejected(readGoldenFile("ids-text"), "id list", TestStoreFormatV2::readIds);
        assertNewerVersionRejected(readGoldenFile("ledger"), "ledger", Ledger::deserialize);
        assertNewerVersionRejected(TestingValues.readGoldenFile("event-summary-1", "two-names"), "event summary", EventSummary::deserialize);
    }

    private static void assertNewerVersionRejected(byte[] blob, String formatName, Consumer<byte[]> reader)
    {
        blob[VERSION_OFFSET]++;
        assertThatThrownBy(() -> reader.accept(TestingValues.withChecksum(blob)))
                .isInstanceOf(RetentionException.class)
                .hasMessageStartingWith("The %s has version %s,", formatName, blob[VERSION_OFFSET])
                .hasMessageEndingWith("Upgrade the retention plugin");
    }

    private static DecodedEntry decodeEntry(int userIndex, EventEntry entry)
    {
        BigInteger amount = entry.getAmount().toBigInteger();
        return new DecodedEntry(userIndex, entry.getDay(), entry.getSecondOfDay(), entry.getPartitionId(), entry.getFlags(), entry.getRowCount(), amount);
    }

    private static List<byte[]> readIds(byte[] list)
    {
        List<byte[]> ids = new ArrayList<>();
        UserIdList.forEachId(list, ids::add);
        return ids;
    }

    private static List<List<Long>> readKeys(String fileName, IdKind idKind)
    {
        return readIds(readGoldenFile(fileName)).stream().map(id -> createKey(key -> UserIdList.computeKey(idKind, id, key))).toList();
    }

    private static List<Long> createKey(Consumer<UserKey> setter)
    {
        UserKey key = new UserKey();
        setter.accept(key);
        return List.of(key.getHigh(), key.getLow());
    }

    private static byte[] readGoldenFile(String name)
    {
        return TestingValues.readGoldenFile("store-2", name);
    }
}
