package io.trinoretention.core.oracle;

import io.trinoretention.core.oracle.StoreModel.Declaration;
import io.trinoretention.core.oracle.StoreModel.Partition;
import io.trinoretention.core.oracle.StoreModel.Row;
import io.trinoretention.core.oracle.StoreModel.Run;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

import static java.util.Comparator.comparing;

/**
 * A source and its operator, drawn from a seed. Nothing here avoids what a store finds hard: any row can be added, moved, updated or lost at any time.
 */
public final class RandomSource
{
    public static final int USER_COUNT = 14;

    private static final List<String> TTLS = List.of(StoreModel.UNSET, StoreModel.NONE, "3d", "5d", "5d", "12d", "12d");

    private final Random random;
    private final boolean hasTwoTables;
    private final List<Row> rows = new ArrayList<>();
    private LocalDate today;
    private Declaration declaration;
    private int nextVersion;

    public RandomSource(int seed, LocalDate today, boolean hasTwoTables)
    {
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.today = today;
        this.hasTwoTables = hasTwoTables;
        this.declaration = new Declaration(pickRandom(TTLS), random.nextInt(4) > 0, 1 + random.nextInt(3));
        for (int age = random.nextInt(4, 14); age >= 0; age--) {
            addRows(createPartition(today.minusDays(age)), 1 + random.nextInt(4));
        }
    }

    public List<Row> getRows()
    {
        return List.copyOf(rows);
    }

    public LocalDate getToday()
    {
        return today;
    }

    public Declaration getDeclaration()
    {
        return declaration;
    }

    /**
     * Lets up to some days pass, on most of which rows arrive.
     */
    public void advanceClock()
    {
        for (int days = pickRandom(List.of(0, 1, 1, 1, 1, 2, 4, 9)); days > 0; days--) {
            today = today.plusDays(1);
            addRows(createPartition(today), random.nextInt(5));
        }
    }

    public void change()
    {
        switch (random.nextInt(16)) {
            case 0, 1, 2 -> addRows(createPartition(today.minusDays(random.nextInt(15))), 1 + random.nextInt(3));
            case 3 -> addRows(createStrayPartition(), 1);
            case 4 -> addRows(createPartition(today.minusDays(random.nextInt(10))), random.nextInt(4) == 0 ? 130 : 2);
            case 5 -> findRandomRow().ifPresent(row -> rows.add(new Row(nextVersion++, row.partition(), row.hasUser(), row.event())));
            case 6 -> findRandomRow().ifPresent(rows::remove);
            case 7 -> findRandomRow().ifPresent(row -> rows.removeIf(other -> other.partition().equals(row.partition())));
            case 8, 9 -> findRandomRow().ifPresent(row -> replaceRow(row, row.partition()));
            case 10 -> findRandomRow().ifPresent(row -> replaceRow(row, createPartition(today.minusDays(random.nextInt(8)))));
            case 11, 12, 13 -> purge();
            case 14 -> declaration = new Declaration(pickRandom(TTLS), declaration.hasSegment(), declaration.shardCount());
            default -> declaration = new Declaration(declaration.sourceTtl(), random.nextBoolean(), 1 + random.nextInt(5));
        }
    }

    /**
     * Draws a run. After a refusal an operator reloads more readily.
     */
    public Run drawRun(Set<Partition> storedPartitions, boolean wasRefused)
    {
        if (random.nextInt(wasRefused ? 2 : 7) > 0) {
            return new Run(random.nextInt(6) == 0, Set.of(), random.nextInt(8) == 0);
        }
        List<Partition> candidates = Stream.concat(storedPartitions.stream(), rows.stream().map(Row::partition))
                .distinct()
                .sorted(comparing(Partition::toString))
                .toList();
        Set<Partition> reloads = new HashSet<>(Set.of(createPartition(today.minusDays(random.nextInt(15)))));
        candidates.stream().filter(partition -> random.nextInt(10) < (wasRefused ? 9 : 2)).forEach(reloads::add);
        return new Run(false, reloads, random.nextInt(3) > 0);
    }

    /**
     * Sometimes draws a user to erase, and then usually deletes their rows first.
     */
    public OptionalInt drawErasedUser()
    {
        if (random.nextInt(8) > 0) {
            return OptionalInt.empty();
        }
        int user = random.nextInt(USER_COUNT);
        if (random.nextInt(4) > 0) {
            rows.removeIf(row -> row.hasUser() && row.event().user() == user);
        }
        return OptionalInt.of(user);
    }

    // A purge can be half done, spare some rows, reach only one table, and go by the event's day or at an age that was not declared
    private void purge()
    {
        String ttl = random.nextInt(5) == 0 ? pickRandom(TTLS) : declaration.sourceTtl();
        LocalDate lastDay = today.minusDays(ttl.endsWith("d") ? Integer.parseInt(ttl.replace("d", "")) : 20);
        double share = pickRandom(List.of(0.5, 0.9, 1.0, 1.0));
        boolean usesEventDay = random.nextInt(6) == 0;
        boolean sparesSecondTable = random.nextBoolean();
        rows.removeIf(row -> {
            Optional<LocalDate> day = usesEventDay ? Optional.of(row.event().getDay()) : row.partition().day();
            boolean isDue = day.filter(value -> !value.isAfter(lastDay)).isPresent() && !(sparesSecondTable && row.partition().tableFlag());
            return isDue && random.nextDouble() < share;
        });
    }

    private void replaceRow(Row row, Partition partition)
    {
        rows.remove(row);
        addRows(partition, 1);
    }

    private void addRows(Partition partition, int count)
    {
        for (int index = 0; index < count; index++) {
            int delayDays = random.nextInt(4) == 0 ? random.nextInt(4) : 0;
            LocalDate day = partition.day().filter(value -> value.getYear() > 2000).orElse(today).minusDays(delayDays);
            Event event = new Event(
                    random.nextInt(USER_COUNT),
                    day.atTime(pickRandom(List.of(0, 9, 23)), 0, pickRandom(List.of(0, 1, 59))),
                    random.nextInt(3) > 0,
                    random.nextInt(4) > 0,
                    Collections.singletonList(RandomCase.VALUES.get(random.nextInt(3))),
                    BigDecimal.valueOf(random.nextInt(-2, 6)));
            rows.add(new Row(nextVersion++, partition, random.nextInt(15) > 0, event));
        }
    }

    private Partition createStrayPartition()
    {
        List<Optional<LocalDate>> days = List.of(Optional.empty(), Optional.of(LocalDate.of(1900, 1, 1)), Optional.of(LocalDate.of(2999, 1, 1)));
        return new Partition(pickRandom(days), hasTwoTables && random.nextBoolean());
    }

    private Partition createPartition(LocalDate day)
    {
        return new Partition(Optional.of(day), hasTwoTables && random.nextBoolean());
    }

    private Optional<Row> findRandomRow()
    {
        return rows.isEmpty() ? Optional.empty() : Optional.of(pickRandom(rows));
    }

    private <T> T pickRandom(List<T> choices)
    {
        return choices.get(random.nextInt(choices.size()));
    }
}
