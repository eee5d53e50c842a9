package io.trinoretention.core.store;

import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.StoreModel.Declaration;
import io.trinoretention.core.oracle.StoreModel.Partition;
import io.trinoretention.core.oracle.StoreModel.Row;
import io.trinoretention.core.oracle.StoreModel.Run;
import io.trinoretention.core.store.ledger.RefreshKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Purges that the row count of a single partition does not show. Each user has one row, so the store's users are its rows.
 */
final class TestPurgedHistory
{
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 3, 1);
    private static final Run PLAIN_RUN = new Run(false, Set.of(), false);

    @ParameterizedTest
    @CsvSource({"none, 5000, 1", "none, 5000, 500", "none, 2, 1", "365d, 200, 1"})
    void testStrayRowsDoNotHideTheOldestPartition(String sourceTtl, int strayDaysBefore, int strayRowCount)
    {
        List<Row> rows = createRows(4);
        addUsers(rows, -strayDaysBefore, 1000, strayRowCount);
        InMemoryStore store = runRefresh(InMemoryStore.EMPTY, rows, sourceTtl, 20, PLAIN_RUN);

        List<Row> purgedRows = rows.stream().filter(row -> !row.partition().equals(toPartition(0))).toList();
        assertThatThrownBy(() -> runRefresh(store, purgedRows, sourceTtl, 21, PLAIN_RUN))
                .hasMessageStartingWith("Live partitions have lost rows: 2024-03-01:false (10 stored, 0 in the source)");

        List<Row> correctedRows = rows.stream().filter(row -> !row.partition().equals(toPartition(1))).toList();
        assertThat(runRefresh(store, correctedRows, sourceTtl, 21, PLAIN_RUN).listUserIds()).containsExactlyInAnyOrderElementsOf(listUsers(correctedRows));
    }

    @Test
    void testLateRowsThatOutnumberPurgedRows()
    {
        List<Row> rows = createRows(4);
        InMemoryStore store = runRefresh(InMemoryStore.EMPTY, rows, "5d", 4, PLAIN_RUN);
        List<Long> storedUsers = listUsers(rows);

        // the run of day 5 is missed. On day 6, the purge has taken day 0, and 2 rows of day 1.
        rows.removeIf(row -> row.event().user() < 12);
        addUsers(rows, 1, 1000, 3);
        assertThatThrownBy(() -> runRefresh(store, rows, "5d", 6, PLAIN_RUN))
                .hasMessageContainingAll("2024-03-02:false (10 stored, 11 in the source)", "--reload 2024-03-02:false", "--force");

        InMemoryStore forced = runRefresh(store, rows, "5d", 6, new Run(false, Set.of(), true));
        assertThat(forced.listUserIds()).containsExactlyInAnyOrderElementsOf(storedUsers);
        assertThat(forced.ledger().report()).last().asString().contains("2024-03-02:false (10 stored, 11 in the source)");
        assertThat(runRefresh(forced, rows, "5d", 7, PLAIN_RUN).listUserIds()).containsExactlyInAnyOrderElementsOf(storedUsers);

        InMemoryStore reloaded = runRefresh(store, rows, "5d", 6, new Run(false, Set.of(toPartition(1)), false));
        assertThat(reloaded.listUserIds()).hasSize(41).contains(0L, 1000L).doesNotContain(10L, 11L);
    }

    @ParameterizedTest
    @CsvSource({"5, 10", "6, 0", "6, 10", "9, 0"})
    void testLateRowsAreReadBeforeThePurgeReachesThem(int today, int purgedRowCount)
    {
        List<Row> rows = createRows(4);
        InMemoryStore store = runRefresh(InMemoryStore.EMPTY, rows, "5d", 4, PLAIN_RUN);
        addUsers(rows, 1, 1000, 3);
        addUsers(rows, 3, 2000, 3);
        List<Long> expectedUsers = listUsers(rows);

        rows.removeIf(row -> row.event().user() < purgedRowCount);
        assertThat(runRefresh(store, rows, "5d", today, PLAIN_RUN).listUserIds()).containsExactlyInAnyOrderElementsOf(expectedUsers);
    }

    private static InMemoryStore runRefresh(InMemoryStore store, List<Row> rows, String sourceTtl, int today, Run run)
    {
        Declaration declaration = new Declaration(sourceTtl, true, 1);
        RefreshKind kind = store.rows().isEmpty() ? RefreshKind.FIRST_LOAD : TestStorePromise.getKind(run);
        return store.refresh(
                rows,
                true,
                declaration,
                TestStorePromise.createRequest(kind, declaration, run),
                FIRST_DAY.plusDays(today).atStartOfDay(ZoneOffset.UTC));
    }

    // Day N has the users from 10 * N to 10 * N + 9
    private static List<Row> createRows(int dayCount)
    {
        List<Row> rows = new ArrayList<>();
        IntStream.range(0, dayCount).forEach(day -> addUsers(rows, day, 10 * day, 10));
        return rows;
    }

    private static void addUsers(List<Row> rows, int day, int firstUser, int userCount)
    {
        for (int user = firstUser; user < firstUser + userCount; user++) {
            Event event = new Event(user, FIRST_DAY.plusDays(day).atStartOfDay(), true, true, List.of("a"), BigDecimal.ZERO);
            rows.add(new Row(user, toPartition(day), true, event));
        }
    }

    private static Partition toPartition(int day)
    {
        return new Partition(Optional.of(FIRST_DAY.plusDays(day)), false);
    }

    private static List<Long> listUsers(List<Row> rows)
    {
        return rows.stream().map(row -> (long) row.event().user()).toList();
    }
}
