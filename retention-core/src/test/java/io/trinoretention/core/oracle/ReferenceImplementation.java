package io.trinoretention.core.oracle;

import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.Behavior;
import io.trinoretention.core.analysis.retention.CohortType;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.time.Granularity;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static java.math.RoundingMode.HALF_UP;
import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

/**
 * A direct, unoptimized implementation of the definitions in the manual, which shares no arithmetic with the product.
 * A row is its columns with a space between them. Rates have float precision, and a user's key is their number.
 */
public final class ReferenceImplementation
{
    private static final Comparator<String> NULL_LAST = Comparator.nullsLast(Comparator.naturalOrder());

    private record Group(LocalDateTime cohort, List<String> segment) {}

    private record Membership(Event anchor, Group group, List<Event> userEvents) {}

    private final RetentionSpec spec;
    private final ZonedDateTime now;
    // Stands for "day" in the definitions
    private final ChronoUnit unit;
    private final boolean usesNames;
    private final List<Event> events;
    private final Optional<LocalDateTime> newest;
    private final LocalDateTime last;

    public ReferenceImplementation(RetentionSpec spec, ZonedDateTime now, List<Event> allEvents)
    {
        this.spec = spec;
        this.now = now;
        this.unit = spec.granularity() == Granularity.HOUR ? ChronoUnit.HOURS : ChronoUnit.DAYS;
        this.usesNames = spec.eventRoles().isSpecified() || spec.behavior().isPresent();
        LocalDateTime present = getCurrentTime(ZoneOffset.ofHours(14));
        newest = allEvents.stream()
                .filter(event -> usesNames || event.isActive())
                .map(event -> truncateToUnit(event.time()))
                .filter(time -> !time.isAfter(present))
                .max(naturalOrder());
        last = spec.cutoffPolicy().asOf()
                .map(day -> Collections.min(List.of(truncateToUnit(day.atTime(LocalTime.MAX)), present)))
                .orElse(newest.orElse(LocalDateTime.MIN));
        events = allEvents.stream().filter(event -> !truncateToUnit(event.time()).isAfter(last)).toList();
    }

    public boolean hasNoPresentEvent()
    {
        return newest.isEmpty();
    }

    public List<String> computeRetention()
    {
        List<String> rows = new ArrayList<>();
        findMemberships().stream().collect(groupingBy(Membership::group)).forEach((group, members) -> {
            LocalDateTime cohortEnd = addPeriods(group.cohort(), spec.cohortGranularity(), 1).minusSeconds(1);
            List<Set<Long>> returns = members.stream().map(this::getReturnOffsets).toList();
            List<Map<Long, BigDecimal>> amounts = members.stream().map(this::getAmountsByOffset).toList();
            List<int[]> ranges = getOffsetRanges(group);
            for (int[] range : ranges) {
                List<Object> row = new ArrayList<>(List.of(formatCohort(group)));
                row.addAll(group.segment());
                row.addAll(spec.brackets().isEmpty() ? List.of(range[0]) : List.of(range[0], range[1]));
                long retained = returns.stream().filter(offsets -> isRetained(offsets, range)).count();
                row.addAll(List.of(members.size(), retained));
                row.add(divide(BigDecimal.valueOf(retained), BigDecimal.valueOf(members.size())));
                row.add(isComplete(getOffsetStart(cohortEnd, range[1] + 1).minusSeconds(1)));
                if (spec.hasAmounts()) {
                    BigDecimal amount = sum(amounts.stream().map(byOffset -> sumRange(byOffset, range)));
                    BigDecimal cumulative = sum(amounts.stream().map(byOffset -> sumRange(byOffset, new int[] {0, range[1]})));
                    BigDecimal initial = sum(amounts.stream().map(byOffset -> sumRange(byOffset, ranges.get(0))));
                    BigDecimal kept = sum(amounts.stream().map(byOffset -> sumRange(byOffset, range).min(sumRange(byOffset, ranges.get(0)))));
                    row.addAll(List.of(amount, cumulative, initial, kept));
                    row.add(divide(cumulative, BigDecimal.valueOf(members.size())));
                    row.add(divide(amount, initial));
                    row.add(divide(kept, initial));
                }
                rows.add(formatRow(row));
            }
        });
        return rows.stream().sorted().toList();
    }

    public List<String> computeMembers()
    {
        return findMemberships().stream().map(member -> {
            Set<Long> offsets = getReturnOffsets(member);
            List<Object> row = new ArrayList<>(List.of(member.anchor().user(), formatCohort(member.group())));
            row.addAll(member.group().segment());
            row.add(member.anchor().getDay());
            row.add(member.userEvents().stream()
                    .filter(event -> event.isReturn() && getOffset(member, event) >= 0)
                    .map(Event::getDay)
                    .distinct()
                    .sorted()
                    .toList());
            row.add(getOffsetRanges(member.group()).stream().filter(range -> isRetained(offsets, range)).map(range -> range[0]).toList());
            if (spec.hasAmounts()) {
                row.add(sum(getAmountsByOffset(member).values().stream()));
            }
            return formatRow(row);
        }).sorted().toList();
    }

    public List<String> computeGrowth(List<Integer> windows, int segmentColumns)
    {
        return computePeriodRows(windows, segmentColumns, false);
    }

    /**
     * Requires a monthly spec with amounts.
     */
    public List<String> computeRevenue(int segmentColumns)
    {
        return computePeriodRows(List.of(), segmentColumns, true);
    }

    private List<String> computePeriodRows(List<Integer> windows, int segmentColumns, boolean isRevenue)
    {
        List<String> rows = new ArrayList<>();
        Granularity granularity = spec.granularity();
        Map<List<String>, List<List<Event>>> usersBySegment = events.stream()
                .collect(groupingBy(Event::user))
                .values().stream()
                .filter(userEvents -> userEvents.stream().anyMatch(Event::isActive) || !findLevels(userEvents).isEmpty())
                .collect(groupingBy(userEvents -> findFirstSegment(userEvents, segmentColumns)));
        usersBySegment.forEach((segment, users) -> {
            List<NavigableSet<LocalDateTime>> active = users.stream()
                    .map(userEvents -> findPeriods(userEvents.stream().filter(Event::isActive)))
                    .toList();
            ReferenceBridge bridge = new ReferenceBridge(users.stream().map(this::findLevels).toList());
            Stream<LocalDateTime> levelPeriods = bridge.levelsByUser().stream().flatMap(levels -> levels.keySet().stream());
            // the first active period of each user who has a start event in it
            List<LocalDateTime> newUserPeriods = IntStream.range(0, users.size())
                    .filter(user -> !active.get(user).isEmpty())
                    .filter(user -> findPeriods(users.get(user).stream().filter(Event::isStart)).contains(active.get(user).first()))
                    .mapToObj(user -> active.get(user).first())
                    .toList();
            LocalDateTime first = Collections.max(List.of(
                    Stream.concat(active.stream().flatMap(Set::stream), levelPeriods).min(naturalOrder()).orElseThrow(),
                    spec.since().map(day -> getPeriodStart(day.atStartOfDay(), granularity)).orElse(LocalDateTime.MIN)));
            Stream.iterate(first, period -> !period.isAfter(last), period -> addPeriods(period, granularity, 1)).forEach(period -> {
                LocalDateTime before = addPeriods(period, granularity, -1);
                long all = active.stream().filter(periods -> periods.contains(period)).count();
                long newUsers = Collections.frequency(newUserPeriods, period);
                long retained = active.stream().filter(periods -> periods.contains(period) && periods.contains(before)).count();
                List<Object> row = new ArrayList<>(List.of(period.toLocalDate()));
                row.addAll(segment);
                long churned = active.stream().filter(periods -> periods.contains(before) && !periods.contains(period)).count();
                long total = active.stream().filter(periods -> periods.floor(period) != null).count();
                List<BigDecimal> amounts = spec.hasAmounts() ? bridge.computeBridge(before, period) : List.of();
                row.addAll(isRevenue ? amounts : List.of(all, newUsers, retained, all - newUsers - retained, churned, total));
                row.add(isComplete(addPeriods(period, granularity, 1).minusSeconds(1)));
                row.addAll(isRevenue ? bridge.computeYear(period) : amounts);
                for (int length : windows) {
                    LocalDateTime beforeWindow = addPeriods(period, granularity, -length);
                    row.add(active.stream().filter(periods -> !periods.subSet(beforeWindow, false, period, true).isEmpty()).count());
                }
                rows.add(formatRow(row));
            });
        });
        return rows.stream().sorted().toList();
    }

    /**
     * Uses the windows of {@code windows}, and this instance's other arguments.
     */
    public List<String> computePredictors(PredictorsSpec windows, int segmentColumns)
    {
        Map<List<String>, List<List<Event>>> usersBySegment = events.stream().collect(groupingBy(Event::user)).values().stream()
                .filter(userEvents -> userEvents.stream().anyMatch(Event::isStart))
                .filter(userEvents -> !getStartDay(userEvents).isBefore(spec.since().orElse(LocalDate.MIN)))
                .filter(userEvents -> isComplete(getStartDay(userEvents).plusDays(windows.outcomeEndDay()).atStartOfDay()))
                .collect(groupingBy(userEvents -> findFirstSegment(userEvents, segmentColumns)));
        Set<String> names = Stream.concat(Stream.of("(any)"), events.stream().map(Event::name).filter(Objects::nonNull)).collect(toSet());
        Predicate<List<Event>> isRetained = userEvents ->
                filterDays(userEvents, getStartDay(userEvents), windows.outcomeStartDay(), windows.outcomeEndDay()).anyMatch(Event::isReturn);

        List<String> rows = new ArrayList<>();
        usersBySegment.forEach((segment, users) -> names.forEach(name -> IntStream.of(1, 2, 3, 5, 10).forEach(minCount -> {
            Map<Boolean, List<List<Event>>> byCount = users.stream()
                    .collect(partitioningBy(userEvents -> countEvents(userEvents, name, getStartDay(userEvents), windows.observationDays()) >= minCount));
            if (byCount.get(true).isEmpty()) {
                return;
            }
            long retainedWith = byCount.get(true).stream().filter(isRetained).count();
            long retainedWithout = byCount.get(false).stream().filter(isRetained).count();
            List<Object> row = new ArrayList<>(List.of(name, minCount));
            row.addAll(segment);
            row.addAll(computeAssociation(retainedWith, byCount.get(true).size() - retainedWith, retainedWithout, byCount.get(false).size() - retainedWithout));
            rows.add(formatRow(row));
        })));
        return rows.stream().sorted().toList();
    }

    // The columns from users_with on. The arguments are the cells of the 2 by 2 table, row by row: with and without, by retained and not.
    private static List<Object> computeAssociation(long a, long b, long c, long d)
    {
        Float lift = divide(BigDecimal.valueOf(a * (c + d)), BigDecimal.valueOf(c * (a + b)));
        Float phi = divide(BigDecimal.valueOf(a * d - b * c), BigDecimal.valueOf((a + b) * (c + d) * (a + c) * (b + d)).sqrt(MathContext.DECIMAL128));
        double center = (a + 1.0) / (a + b + 2) - (c + 1.0) / (c + d + 2);
        double radius = 1.959963984540054 * Math.sqrt((a + 1) * (b + 1) / Math.pow(a + b + 2.0, 3) + (c + 1) * (d + 1) / Math.pow(c + d + 2.0, 3));
        return Arrays.asList(a + b, a, c + d, c, lift, phi, (float) (center - radius), (float) (center + radius));
    }

    private String formatDidBehavior(Behavior behavior, Event anchor, List<Event> userEvents)
    {
        if (!isComplete(anchor.getDay().plusDays(behavior.dayCount() - 1L).atStartOfDay())) {
            return null;
        }
        return String.valueOf(countEvents(userEvents, behavior.eventName(), anchor.getDay(), behavior.dayCount()) >= behavior.minCount());
    }

    private static long countEvents(List<Event> userEvents, String name, LocalDate dayZero, int dayCount)
    {
        return filterDays(userEvents, dayZero, 0, dayCount - 1).filter(event -> name.equals("(any)") || name.equals(event.name())).count();
    }

    private static Stream<Event> filterDays(List<Event> userEvents, LocalDate dayZero, int firstDay, int lastDay)
    {
        return userEvents.stream().filter(event -> !event.getDay().isBefore(dayZero.plusDays(firstDay)) && !event.getDay().isAfter(dayZero.plusDays(lastDay)));
    }

    private static LocalDate getStartDay(List<Event> userEvents)
    {
        return userEvents.stream().filter(Event::isStart).map(Event::getDay).min(naturalOrder()).orElseThrow();
    }

    public static String formatRow(List<?> row)
    {
        return row.stream().map(String::valueOf).collect(joining(" "));
    }

    private NavigableSet<LocalDateTime> findPeriods(Stream<Event> userEvents)
    {
        return userEvents
                .map(event -> getPeriodStart(event.time(), spec.granularity()))
                .collect(toCollection(TreeSet::new));
    }

    private NavigableMap<LocalDateTime, BigDecimal> findLevels(List<Event> userEvents)
    {
        NavigableMap<LocalDateTime, BigDecimal> levels = new TreeMap<>();
        userEvents.stream()
                .filter(event -> spec.hasAmounts() && event.amount() != null)
                .forEach(event -> levels.merge(getPeriodStart(event.time(), spec.granularity()), event.amount().setScale(6, HALF_UP), BigDecimal::add));
        levels.values().removeIf(level -> level.signum() <= 0);
        return levels;
    }

    private List<Membership> findMemberships()
    {
        List<Membership> members = new ArrayList<>();
        for (List<Event> userEvents : events.stream().collect(groupingBy(Event::user)).values()) {
            List<Event> starts = userEvents.stream().filter(Event::isStart).toList();
            boolean recurring = spec.cohorts() == CohortType.RECURRING;
            for (List<Event> candidates : starts.stream().collect(groupingBy(start -> recurring ? getCohort(start) : LocalDateTime.MIN)).values()) {
                Event anchor = Collections.min(candidates, comparing(Event::time));
                if (!anchor.getDay().isBefore(spec.since().orElse(LocalDate.MIN))) {
                    List<String> segment = new ArrayList<>(findSegment(anchor, starts, recurring));
                    spec.behavior().ifPresent(behavior -> segment.add(formatDidBehavior(behavior, anchor, userEvents)));
                    members.add(new Membership(anchor, new Group(getCohort(anchor), segment), userEvents));
                }
            }
        }
        return members;
    }

    // The first and the last offset of each row that exists
    private List<int[]> getOffsetRanges(Group group)
    {
        List<Integer> firsts = spec.brackets().isEmpty()
                ? IntStream.rangeClosed(0, spec.maxOffset()).boxed().toList()
                : Stream.concat(Stream.of(0), spec.brackets().stream()).toList();
        return IntStream.range(0, firsts.size())
                .filter(row -> !truncateToUnit(getOffsetStart(group.cohort(), firsts.get(row))).isAfter(last))
                .mapToObj(row -> new int[] {firsts.get(row), row + 1 < firsts.size() ? firsts.get(row + 1) - 1 : spec.maxOffset()})
                .toList();
    }

    private Set<Long> getReturnOffsets(Membership member)
    {
        Map<Long, BigDecimal> amounts = getAmountsByOffset(member);
        return member.userEvents().stream()
                .filter(Event::isReturn)
                .map(event -> getOffset(member, event))
                .filter(offset -> offset >= 0)
                .filter(offset -> spec.minAmount().map(minAmount -> amounts.getOrDefault(offset, BigDecimal.ZERO).compareTo(minAmount) >= 0).orElse(true))
                .collect(toSet());
    }

    private Map<Long, BigDecimal> getAmountsByOffset(Membership member)
    {
        return member.userEvents().stream()
                .filter(event -> event.amount() != null && getOffset(member, event) >= 0)
                .collect(toMap(event -> getOffset(member, event), event -> event.amount().setScale(6, HALF_UP), BigDecimal::add));
    }

    // A float absorbs the rounding error of the product's double arithmetic
    private static Float divide(BigDecimal dividend, BigDecimal divisor)
    {
        return divisor.signum() > 0 ? dividend.divide(divisor, MathContext.DECIMAL128).floatValue() : null;
    }

    private static BigDecimal sumRange(Map<Long, BigDecimal> amounts, int[] range)
    {
        return sum(amounts.entrySet().stream().filter(entry -> entry.getKey() >= range[0] && entry.getKey() <= range[1]).map(Map.Entry::getValue));
    }

    private static BigDecimal sum(Stream<BigDecimal> amounts)
    {
        return amounts.reduce(new BigDecimal("0.000000"), BigDecimal::add);
    }

    private boolean isComplete(LocalDateTime time)
    {
        LocalDateTime day = truncateToUnit(time);
        if (spec.cutoffPolicy().wholeDaysIn().isPresent()) {
            LocalDateTime today = getCurrentTime(spec.cutoffPolicy().wholeDaysIn().get());
            return events.stream().anyMatch(event -> (usesNames || event.isReturn()) && event.time().isBefore(today) && !event.time().isBefore(day));
        }
        if (spec.cutoffPolicy().asOf().isPresent()) {
            return !day.isAfter(last) && !day.isAfter(newest.orElseThrow()) && day.isBefore(getCurrentTime(now.getZone()));
        }
        return day.isBefore(last) && day.isBefore(getCurrentTime(ZoneOffset.ofHours(-12)));
    }

    private boolean isRetained(Set<Long> offsets, int[] range)
    {
        return LongStream.rangeClosed(range[0], range[1]).anyMatch(offset -> switch (spec.mode()) {
            case ON -> offsets.contains(offset);
            case ON_OR_AFTER -> offsets.stream().anyMatch(other -> other >= offset);
            case ON_OR_BEFORE -> offsets.stream().anyMatch(other -> other <= offset);
            case RETURNED_BY -> offset == 0 ? offsets.contains(0L) : LongStream.rangeClosed(1, offset).anyMatch(offsets::contains);
            case STREAK -> offset == 0 ? offsets.contains(0L) : LongStream.rangeClosed(1, offset).allMatch(offsets::contains);
        });
    }

    private List<String> findFirstSegment(List<Event> userEvents, int columns)
    {
        List<Event> starts = userEvents.stream().filter(Event::isStart).toList();
        return starts.isEmpty() ? Collections.nCopies(columns, null) : findSegment(Collections.min(starts, comparing(Event::time)), starts, false);
    }

    private List<String> findSegment(Event anchor, List<Event> starts, boolean recurring)
    {
        IntStream columns = IntStream.range(0, anchor.segment().size());
        return switch (spec.segmentValue()) {
            case MIN -> columns.mapToObj(column -> Collections.min(starts.stream().map(start -> start.segment().get(column)).toList(), NULL_LAST)).toList();
            case FIRST_KNOWN -> columns.mapToObj(column -> starts.stream()
                    .filter(start -> start.segment().get(column) != null)
                    .min(comparing(Event::time).thenComparing(start -> start.segment().get(column)))
                    .map(start -> start.segment().get(column))
                    .orElse(null)).toList();
            case FIRST -> starts.stream()
                    .filter(start -> recurring ? truncateToUnit(start.time()).equals(truncateToUnit(anchor.time())) : start.time().equals(anchor.time()))
                    .map(Event::segment)
                    .min((left, right) -> Arrays.compare(left.toArray(String[]::new), right.toArray(String[]::new), NULL_LAST))
                    .orElseThrow();
        };
    }

    // The last offset that has begun at an event's time, or -1 if the event does not count
    private long getOffset(Membership member, Event event)
    {
        LocalDateTime anchor = member.anchor().time();
        if (truncateToUnit(event.time()).isBefore(truncateToUnit(anchor))) {
            return -1;
        }
        long step = 1;
        while (!getOffsetStart(anchor, step).isAfter(event.time())) {
            step *= 2;
        }
        long begun = -1;
        for (; step > 0; step /= 2) {
            begun += getOffsetStart(anchor, begun + step).isAfter(event.time()) ? 0 : step;
        }
        return begun;
    }

    private LocalDateTime getOffsetStart(LocalDateTime anchor, long offset)
    {
        LocalDateTime origin = switch (spec.alignment()) {
            case CALENDAR -> getPeriodStart(anchor, spec.granularity());
            case ELAPSED_DAYS -> anchor.toLocalDate().atStartOfDay();
            case ELAPSED_TIME -> anchor;
        };
        return addPeriods(origin, spec.granularity(), offset);
    }

    private Object formatCohort(Group group)
    {
        return spec.cohortGranularity() == Granularity.HOUR ? group.cohort() : group.cohort().toLocalDate();
    }

    private LocalDateTime getCohort(Event event)
    {
        return getPeriodStart(event.time(), spec.cohortGranularity());
    }

    private LocalDateTime truncateToUnit(LocalDateTime time)
    {
        return time.truncatedTo(unit);
    }

    private LocalDateTime getCurrentTime(ZoneId zone)
    {
        return truncateToUnit(now.withZoneSameInstant(zone).toLocalDateTime());
    }

    private LocalDateTime getPeriodStart(LocalDateTime time, Granularity granularity)
    {
        LocalDateTime day = time.truncatedTo(ChronoUnit.DAYS);
        return switch (granularity) {
            case HOUR -> time.truncatedTo(ChronoUnit.HOURS);
            case DAY -> day;
            case WEEK -> day.with(TemporalAdjusters.previousOrSame(spec.weekStart().getDayOfWeek()));
            case MONTH -> day.withDayOfMonth(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case YEAR -> day.withDayOfYear(1);
        };
    }

    private static LocalDateTime addPeriods(LocalDateTime time, Granularity granularity, long periods)
    {
        return switch (granularity) {
            case HOUR -> time.plusHours(periods);
            case DAY -> time.plusDays(periods);
            case WEEK -> time.plusWeeks(periods);
            case MONTH -> time.plusMonths(periods);
            case QUARTER -> time.plusMonths(3 * periods);
            case YEAR -> time.plusYears(periods);
        };
    }
}
