package io.trinoretention.core.store.ledger;

import io.trinoretention.core.store.event.PartitionIds;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;

/**
 * Derives the views {@code health}, {@code gaps} and {@code status} from a ledger.
 *
 * @param presentDay the newest day that has begun anywhere on Earth
 */
public record LedgerSummary(Ledger ledger, long presentDay)
{
    // Days are filled in from here to the present, so that a stray date adds only its own row
    private static final long FIRST_FILLED_DAY = LocalDate.of(1900, 1, 1).toEpochDay();
    private static final int MIN_USUAL_EVENT_COUNT = 20;
    private static final int DAYS_PER_WEEK = 7;

    /**
     * The counts of one partition day.
     *
     * @param rowCount empty for imported history
     */
    public record HealthRow(OptionalLong day, OptionalLong rowCount, long skippedRowCount, boolean isArchived) {}

    public List<HealthRow> getHealthRows()
    {
        SortedMap<Long, List<LedgerPartition>> partitionsByDay = new TreeMap<>();
        ledger.partitions().forEach((partitionId, partition) -> {
            partitionsByDay.computeIfAbsent(PartitionIds.getDay(partitionId), day -> new ArrayList<>()).add(partition);
        });
        List<Long> days = partitionsByDay.keySet().stream().filter(day -> day != PartitionIds.UNDATED).toList();
        if (!days.isEmpty()) {
            LongStream.rangeClosed(Math.max(days.get(0), FIRST_FILLED_DAY), Math.min(days.get(days.size() - 1), presentDay))
                    .filter(day -> day != PartitionIds.UNDATED)
                    .forEach(day -> partitionsByDay.putIfAbsent(day, List.of()));
        }
        return partitionsByDay.entrySet().stream()
                .map(entry -> toHealthRow(entry.getKey(), entry.getValue()))
                .toList();
    }

    /**
     * Returns the days without events, up to the newest one with events, whose weekday was busy in the two weeks before that were no gaps themselves.
     */
    public List<Long> findGaps()
    {
        SortedMap<Long, Long> counts = ledger.eventCounts().subMap(FIRST_FILLED_DAY, presentDay + 1);
        if (counts.isEmpty()) {
            return List.of();
        }
        List<Long> gaps = new ArrayList<>();
        int[] busyWeeksByWeekday = new int[DAYS_PER_WEEK];
        for (long day = counts.firstKey(); day <= counts.lastKey(); day++) {
            int weekday = Math.floorMod(day, DAYS_PER_WEEK);
            long count = counts.getOrDefault(day, 0L);
            if (count == 0 && busyWeeksByWeekday[weekday] >= 2) {
                gaps.add(day);
            }
            else {
                busyWeeksByWeekday[weekday] = count >= MIN_USUAL_EVENT_COUNT ? busyWeeksByWeekday[weekday] + 1 : 0;
            }
        }
        return List.copyOf(gaps);
    }

    public OptionalLong findNewestArchivedDay()
    {
        return ledger.partitions().entrySet().stream()
                .filter(entry -> entry.getValue().isArchived() && !PartitionIds.isUndated(entry.getKey()))
                .mapToLong(entry -> PartitionIds.getDay(entry.getKey()))
                .max();
    }

    private static HealthRow toHealthRow(long day, List<LedgerPartition> partitions)
    {
        boolean isRowCountKnown = partitions.stream().allMatch(LedgerPartition::isRowCountKnown);
        return new HealthRow(
                day == PartitionIds.UNDATED ? OptionalLong.empty() : OptionalLong.of(day),
                isRowCountKnown ? OptionalLong.of(partitions.stream().mapToLong(LedgerPartition::rowCount).sum()) : OptionalLong.empty(),
                partitions.stream().mapToLong(LedgerPartition::skippedRowCount).sum(),
                partitions.stream().anyMatch(LedgerPartition::isArchived));
    }
}
