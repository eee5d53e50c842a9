package io.trinoretention.core.oracle;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.collect.Sets;

import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

/**
 * The manual's promise about a store, applied to lists of rows. It shares no code with the product, and has no counts, ledger or encoding.
 */
public final class StoreModel
{
    public static final String UNSET = "";
    public static final String NONE = "none";

    /**
     * One day of one table.
     *
     * @param day empty for the undated partition
     */
    public record Partition(Optional<LocalDate> day, boolean tableFlag) {}

    /**
     * A row of the source.
     *
     * @param version stands for the row's file, so an update changes it
     */
    public record Row(int version, Partition partition, boolean hasUser, Event event) {}

    public record Declaration(String sourceTtl, boolean hasSegment, int shardCount) {}

    public record Run(boolean isRebuild, Set<Partition> reloads, boolean isForced)
    {
        public String formatReloads()
        {
            return reloads.stream()
                    .map(partition -> partition.day().map(LocalDate::toString).orElse("undated") + ":" + partition.tableFlag())
                    .collect(joining(","));
        }
    }

    private final boolean isTable;
    private Map<Partition, List<Row>> stored = new HashMap<>();
    private Set<Partition> archived = new HashSet<>();
    private Optional<LocalDate> lastRebuild = Optional.empty();
    private Predicate<Partition> wasOldAtLastRefresh = partition -> false;
    private boolean hasSegment;

    public StoreModel(boolean isTable)
    {
        this.isTable = isTable;
    }

    /**
     * Returns false, and changes nothing, if the run must be refused.
     */
    public boolean refresh(List<Row> sourceRows, Declaration declaration, LocalDate today, Run run)
    {
        Map<Partition, List<Row>> source = sourceRows.stream().collect(groupingBy(Row::partition));
        Predicate<Partition> isOld = partition -> isOld(partition, declaration, today);
        boolean isWeekOld = lastRebuild.map(day -> !day.plusWeeks(1).isAfter(today)).orElse(true);
        boolean isRebuild = run.isRebuild() || isWeekOld || hasSegment != declaration.hasSegment();

        Map<Partition, List<Row>> nextStored = new HashMap<>();
        Set<Partition> nextArchived = new HashSet<>();
        boolean keepsUnreadRows = false;
        for (Partition partition : Sets.union(stored.keySet(), source.keySet())) {
            List<Row> before = stored.getOrDefault(partition, List.of());
            List<Row> present = source.getOrDefault(partition, List.of());
            int lostCount = before.size() - present.size();
            boolean isRead;
            if (run.reloads().contains(partition)) {
                boolean needsForce = lostCount > ((archived.contains(partition) || isOld.test(partition)) ? 0 : before.size() / 2);
                if (needsForce && !run.isForced()) {
                    return false;
                }
                isRead = true;
            }
            else if (archived.contains(partition)) {
                isRead = false;
            }
            else if (isOld.test(partition)) {
                boolean waitsForRebuild = !stored.containsKey(partition) && wasOldAtLastRefresh.test(partition) && !isRebuild;
                boolean isOverdue = lostCount < 0 && stored.containsKey(partition) && isOld(partition, declaration, today.minusDays(1));
                if (isOverdue && !run.isForced() && !Multisets.containsOccurrences(countRowsByUser(present), countRowsByUser(before))) {
                    return false;
                }
                isRead = lostCount < 0 && !waitsForRebuild && !(isOverdue && run.isForced());
            }
            else {
                if (lostCount > 0 && (declaration.sourceTtl().equals(UNSET) || isSafetyStop(partition, lostCount, isOld, today))) {
                    return false;
                }
                isRead = isTable || isRebuild || lostCount != 0;
            }

            if (isRead ? !present.isEmpty() : stored.containsKey(partition)) {
                nextStored.put(partition, applySegment(isRead ? present : before, declaration.hasSegment()));
                if (isOld.test(partition) || (archived.contains(partition) && !isRead)) {
                    nextArchived.add(partition);
                }
                keepsUnreadRows |= !isRead;
            }
        }
        boolean losesSegment = hasSegment && !declaration.hasSegment() && keepsUnreadRows;
        boolean hasLiveRows = stored.keySet().stream().anyMatch(isLive(isOld).and(partition -> !run.reloads().contains(partition)));
        if ((losesSegment && !run.isForced()) || (source.isEmpty() && hasLiveRows)) {
            return false;
        }

        stored = nextStored;
        archived = nextArchived;
        hasSegment = declaration.hasSegment();
        wasOldAtLastRefresh = isOld;
        lastRebuild = isRebuild ? Optional.of(today) : lastRebuild;
        return true;
    }

    /**
     * Returns whether the store had the user.
     */
    public boolean erase(int user)
    {
        boolean wasStored = getEvents().stream().anyMatch(event -> event.user() == user);
        stored.replaceAll((partition, rows) -> rows.stream().filter(row -> !row.hasUser() || row.event().user() != user).toList());
        stored.keySet().removeIf(partition -> stored.get(partition).isEmpty() && !archived.contains(partition));
        return wasStored;
    }

    /**
     * Returns the events that every view must reflect.
     */
    public List<Event> getEvents()
    {
        return stored.values().stream().flatMap(List::stream).filter(Row::hasUser).map(Row::event).toList();
    }

    public long getRowCount()
    {
        return stored.values().stream().mapToLong(List::size).sum();
    }

    public Set<Partition> getPartitions()
    {
        return Set.copyOf(stored.keySet());
    }

    public Set<Partition> getArchivedPartitions()
    {
        return Set.copyOf(archived);
    }

    private Predicate<Partition> isLive(Predicate<Partition> isOld)
    {
        return partition -> !archived.contains(partition) && !isOld.test(partition);
    }

    private boolean isSafetyStop(Partition partition, int lostCount, Predicate<Partition> isOld, LocalDate today)
    {
        if (partition.day().isEmpty() || lostCount <= stored.get(partition).size() / 2) {
            return false;
        }
        LocalDate day = partition.day().orElseThrow();
        long olderRowCount = day.minusDays(31).datesUntil(day)
                .map(olderDay -> new Partition(Optional.of(olderDay), partition.tableFlag()))
                .filter(isLive(isOld))
                .mapToLong(older -> stored.getOrDefault(older, List.of()).size())
                .sum();
        return olderRowCount * 10 <= stored.get(partition).size() || (day.plusDays(7).isBefore(today) && lostCount > 100);
    }

    private static Multiset<Integer> countRowsByUser(List<Row> rows)
    {
        return rows.stream().filter(Row::hasUser).map(row -> row.event().user()).collect(toCollection(HashMultiset::create));
    }

    private static boolean isOld(Partition partition, Declaration declaration, LocalDate today)
    {
        if (!declaration.sourceTtl().endsWith("d")) {
            return false;
        }
        int ttlDays = Integer.parseInt(declaration.sourceTtl().replace("d", ""));
        return partition.day().filter(day -> !day.plusDays(ttlDays).isAfter(today.plusDays(1))).isPresent();
    }

    private static List<Row> applySegment(List<Row> rows, boolean hasSegment)
    {
        return hasSegment ? rows : rows.stream().map(StoreModel::removeSegment).toList();
    }

    private static Row removeSegment(Row row)
    {
        Event event = row.event();
        List<String> noSegment = Collections.singletonList(null);
        Event withoutSegment = new Event(event.user(), event.time(), event.isStart(), event.isReturn(), noSegment, event.amount(), event.name());
        return new Row(row.version(), row.partition(), row.hasUser(), withoutSegment);
    }
}
