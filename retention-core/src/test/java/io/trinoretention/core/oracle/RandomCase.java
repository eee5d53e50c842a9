package io.trinoretention.core.oracle;

import com.google.common.collect.Maps;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.ParameterType;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.growth.RevenueSpec;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.Behavior;
import io.trinoretention.core.analysis.retention.CohortType;
import io.trinoretention.core.analysis.retention.RetentionMode;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.scan.SegmentValuePolicy;
import io.trinoretention.core.time.Alignment;
import io.trinoretention.core.time.Granularity;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableSet;

/**
 * Events and arguments generated from a seed, concentrated around calendar edge cases.
 *
 * @param instants when each event happened; its wall-clock time is read in the zone
 */
public record RandomCase(
        int seed,
        Map<Parameter<?>, String> arguments,
        ZoneId zone,
        List<Event> events,
        List<Instant> instants,
        boolean hasFlags,
        int segmentColumns)
{
    public static final List<String> VALUES = Arrays.asList(null, "a", "b", "c");
    public static final List<Integer> WINDOWS = List.of(1, 7, 3);

    // Before 1970, across it, month ends and a leap day, clock changes, and the end of the table of months
    private static final List<String> FIRST_DAYS = List.of(
            "1899-12-25", "1969-12-20", "2023-11-28", "2024-01-28", "2024-02-27", "2024-03-08", "2024-10-25", "2099-12-01");
    private static final List<String> ZONES = List.of("UTC", "America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "Asia/Kathmandu");
    private static final List<String> AMOUNTS = Arrays.asList(
            null, "0", "1", "1", "2.5", "-1", "-2.5", "0.0000005", "-9000000000000000.1234565", "9000000000000000");

    private static final List<String> EVENT_NAMES = Arrays.asList(null, "open", "open", "open", "pay", "pay", "Pay", "share", "(any)");
    // The first stands for an omitted argument
    private static final List<List<String>> ROLE_EVENTS = List.of(List.of(), List.of("open"), List.of("pay"), List.of("share", "open"), List.of("(any)"));

    public static RandomCase generate(int seed)
    {
        return generate(seed, 1);
    }

    /**
     * Generates a larger case.
     *
     * @param scale a multiplier for the numbers of users and events
     */
    public static RandomCase generate(int seed, int scale)
    {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        Instant start = LocalDate.parse(pickRandom(random, FIRST_DAYS)).atStartOfDay(ZoneOffset.UTC).toInstant();
        ZoneId zone = ZoneId.of(pickRandom(random, ZONES));
        int days = pickRandom(random, List.of(2, 3, 8, 40, 150, 800, 6000));
        int users = scale * (1 + random.nextInt(10));
        boolean hasFlags = random.nextBoolean();
        int segmentColumns = random.nextInt(4);

        List<Event> events = new ArrayList<>();
        List<Instant> instants = new ArrayList<>();
        for (int count = scale * (1 + random.nextInt(120)); events.size() < count; ) {
            // few times of day, so that there are ties and exact multiples of 24 hours
            int dayOffset = random.nextInt(1 + random.nextInt(days));
            int secondOfDay = pickRandom(random, List.of(0, 1, 3599, 3600, 7201, 21_600, 43_200, 86_399));
            Instant instant = start.plus(Duration.ofDays(dayOffset)).plusSeconds(secondOfDay);
            LocalDateTime time = LocalDateTime.ofInstant(instant, zone);
            // the last day of 1969 and the first of 1970 stand for a missing time
            if (time.toLocalDate().toEpochDay() == 0 || time.toLocalDate().toEpochDay() == -1) {
                continue;
            }
            instants.add(instant);
            events.add(new Event(
                    random.nextInt(users),
                    time,
                    !hasFlags || events.isEmpty() || random.nextInt(3) == 0,
                    !hasFlags || random.nextInt(3) > 0,
                    Stream.generate(() -> pickRandom(random, VALUES)).limit(segmentColumns).toList(),
                    Optional.ofNullable(pickRandom(random, AMOUNTS)).map(BigDecimal::new).orElse(null)));
        }
        Supplier<LocalDate> randomDay = () -> pickRandom(random, events).getDay().plusDays(random.nextInt(3) * (long) random.nextInt(days));
        return new RandomCase(seed, generateArguments(random, randomDay), zone, events, instants, hasFlags, segmentColumns);
    }

    /**
     * Generates a case whose events have names, and whose arguments use them. Its events' roles come from flags or from those arguments.
     */
    public static RandomCase generateNamed(int seed, int scale)
    {
        RandomCase unnamed = generate(seed, scale);
        Random random = new Random(new SplittableRandom(~seed).nextLong());
        boolean isHourly = unnamed.getSpec().granularity() == Granularity.HOUR;
        boolean hasRoles = isHourly || random.nextInt(4) > 0;
        List<String> startEvents = pickRandom(random, ROLE_EVENTS);
        List<String> returnEvents = pickRandom(random, startEvents.isEmpty() ? ROLE_EVENTS.subList(1, ROLE_EVENTS.size()) : ROLE_EVENTS);

        Map<Parameter<?>, String> arguments = new LinkedHashMap<>(unnamed.arguments);
        if (hasRoles && !startEvents.isEmpty()) {
            arguments.put(CommonParameters.START_EVENTS, String.join(", ", startEvents));
        }
        if (hasRoles && !returnEvents.isEmpty()) {
            arguments.put(CommonParameters.RETURN_EVENTS, String.join(", ", returnEvents));
        }
        if (!hasRoles || (!isHourly && random.nextBoolean())) {
            arguments.put(Behavior.EVENT, pickRandom(random, List.of("open", "pay", "(any)", "absent")));
            arguments.put(Behavior.DAYS, pickRandom(random, List.of("1", "2", "7", "40")));
            arguments.put(Behavior.COUNT, pickRandom(random, List.of("1", "2", "4")));
        }

        List<Event> events = new ArrayList<>();
        for (Event event : unnamed.events) {
            String name = pickRandom(random, EVENT_NAMES);
            Event named = new Event(event.user(), event.time(), event.isStart(), event.isReturn(), event.segment(), event.amount(), name);
            events.add(hasRoles ? named.withRoles(startEvents, returnEvents) : named);
        }
        return new RandomCase(seed, arguments, unnamed.zone, events, unnamed.instants, unnamed.hasFlags && !hasRoles, unnamed.segmentColumns);
    }

    /**
     * Generates specs of {@code type}, with and without segment columns.
     */
    public static List<AnalysisSpec> generateSpecs(AnalysisType<?> type)
    {
        List<AnalysisSpec> specs = new ArrayList<>();
        for (int seed = 0; seed < 200; seed++) {
            RandomCase generated = seed % 2 == 0 ? generate(seed) : generateNamed(seed, 1);
            RandomCase testCase = type.equals(RevenueSpec.TYPE) ? generated.withMonthlyAmounts() : generated;
            if (type.equals(GrowthSpec.TYPE) && testCase.getSpec().granularity() == Granularity.HOUR) {
                continue;
            }
            List<String> segmentColumnNames = List.of("plan", "country", "a, \"b\"").subList(0, testCase.segmentColumns());
            specs.add(type.createSpec(testCase.toTypedArguments().withList(CommonParameters.SEGMENT_BY, segmentColumnNames)));
        }
        return specs;
    }

    public RandomCase withMonthlyAmounts()
    {
        Map<Parameter<?>, String> monthlyArguments = new LinkedHashMap<>(arguments);
        monthlyArguments.put(RetentionSpec.GRANULARITY, "month");
        monthlyArguments.put(RetentionSpec.COHORT_GRANULARITY, "month");
        monthlyArguments.put(CommonParameters.AMOUNT, "amount");
        return new RandomCase(seed, monthlyArguments, zone, events, instants, hasFlags, segmentColumns);
    }

    public RandomCase withoutAmounts()
    {
        Map<Parameter<?>, String> newArguments = new LinkedHashMap<>(arguments);
        newArguments.remove(CommonParameters.AMOUNT);
        newArguments.remove(RetentionSpec.MIN_AMOUNT);
        return new RandomCase(seed, newArguments, zone, events, instants, hasFlags, segmentColumns);
    }

    public RetentionSpec getSpec()
    {
        return createSpec(RetentionSpec.TYPE);
    }

    public <S extends AnalysisSpec> S createSpec(AnalysisType<S> type)
    {
        return type.createSpec(toTypedArguments());
    }

    private AnalysisArguments toTypedArguments()
    {
        AnalysisArguments typedArguments = AnalysisArguments.empty();
        for (Map.Entry<Parameter<?>, String> argument : arguments.entrySet()) {
            typedArguments = typedArguments.withText(argument.getKey(), argument.getValue());
        }
        return typedArguments;
    }

    public ReferenceImplementation createReference(ZonedDateTime now)
    {
        return new ReferenceImplementation(getSpec(), now, events);
    }

    /**
     * Returns false if this case's arguments do not give {@code type} the events that {@link #createReference} has.
     */
    public boolean appliesTo(AnalysisType<?> type)
    {
        RetentionSpec spec = getSpec();
        if (type.equals(GrowthSpec.TYPE) && spec.behavior().isPresent() && !spec.eventRoles().isSpecified()) {
            return false;
        }
        return spec.granularity() != Granularity.HOUR || type.parameters().contains(RetentionSpec.GRANULARITY);
    }

    public List<String> computeExpectedRows(AnalysisType<?> type, ZonedDateTime now)
    {
        ReferenceImplementation reference = createReference(now);
        return switch (type.name()) {
            case "retention" -> reference.computeRetention();
            case "members" -> reference.computeMembers();
            case "growth" -> reference.computeGrowth(WINDOWS, segmentColumns);
            case "predictors" -> reference.computePredictors(createSpec(PredictorsSpec.TYPE), segmentColumns);
            default -> throw new IllegalArgumentException("No reference implementation of " + type.name());
        };
    }

    /**
     * The arguments that a function takes, but not those that name columns.
     */
    public Map<Parameter<?>, String> getArgumentsFor(AnalysisType<?> type)
    {
        Map<Parameter<?>, String> scalarArguments = new LinkedHashMap<>(arguments);
        Set<String> parameterNames = type.parameters().stream().map(Parameter::getSqlName).collect(toUnmodifiableSet());
        scalarArguments.keySet().removeIf(parameter -> !parameterNames.contains(parameter.getSqlName()) || parameter.getType() == ParameterType.DESCRIPTOR);
        return scalarArguments;
    }

    private static Map<Parameter<?>, String> generateArguments(Random random, Supplier<LocalDate> randomDay)
    {
        Granularity granularity = random.nextInt(3) == 0 ? Granularity.DAY : pickRandom(random, List.of(Granularity.values()));
        int maxOffset = pickRandom(random, List.of(0, 1, 5, 12, 70, 140));
        RetentionMode mode = pickRandom(random, List.of(RetentionMode.values()));
        Map<Parameter<?>, Object> arguments = new LinkedHashMap<>();
        arguments.put(RetentionSpec.GRANULARITY, granularity);
        arguments.put(RetentionSpec.MAX_OFFSET, maxOffset);
        arguments.put(RetentionSpec.MODE, mode);
        arguments.put(GrowthSpec.WINDOWS, WINDOWS.stream().map(String::valueOf).collect(joining(", ")));
        arguments.put(RetentionSpec.COHORTS, pickRandom(random, List.of(CohortType.values())));
        arguments.put(CommonParameters.SEGMENT_VALUE, pickRandom(random, List.of(SegmentValuePolicy.values())));
        arguments.put(CommonParameters.WEEK_START, pickRandom(random, List.of(DayOfWeek.values())));
        List<Granularity> cohortGranularities = List.copyOf(EnumSet.range(granularity, Granularity.YEAR));
        arguments.put(RetentionSpec.COHORT_GRANULARITY, random.nextBoolean() ? granularity : pickRandom(random, cohortGranularities));
        List<Alignment> alignments = granularity == Granularity.HOUR ? List.of(Alignment.CALENDAR, Alignment.ELAPSED_TIME) : List.of(Alignment.values());
        arguments.put(RetentionSpec.ALIGNMENT, pickRandom(random, alignments));
        if (mode == RetentionMode.ON && random.nextBoolean() && maxOffset > 0) {
            String brackets = random.ints(1 + maxOffset / 4, 1, maxOffset + 1)
                    .sorted()
                    .distinct()
                    .mapToObj(String::valueOf)
                    .collect(joining(", "));
            arguments.put(RetentionSpec.BRACKETS, brackets);
        }
        if (random.nextBoolean()) {
            arguments.put(CommonParameters.AS_OF, randomDay.get());
        }
        else if (granularity != Granularity.HOUR && random.nextInt(5) == 0) {
            arguments.put(CommonParameters.WHOLE_DAYS_IN, pickRandom(random, ZONES));
        }
        if (random.nextInt(5) == 0) {
            arguments.put(CommonParameters.SINCE, randomDay.get().minusDays(random.nextInt(9)));
        }
        if (random.nextBoolean()) {
            arguments.put(CommonParameters.AMOUNT, "amount");
            if (random.nextInt(3) == 0) {
                arguments.put(RetentionSpec.MIN_AMOUNT, pickRandom(random, List.of("-1", "0", "1", "2.5")));
            }
        }
        int observationDays = pickRandom(random, List.of(1, 2, 7));
        int outcomeStartDay = observationDays + pickRandom(random, List.of(0, 0, 3));
        arguments.put(PredictorsSpec.OBSERVATION_DAYS, observationDays);
        arguments.put(PredictorsSpec.OUTCOME_START_DAY, outcomeStartDay);
        arguments.put(PredictorsSpec.OUTCOME_END_DAY, outcomeStartDay + pickRandom(random, List.of(0, 1, 6)));
        return new LinkedHashMap<>(Maps.transformValues(arguments, Object::toString));
    }

    private static <T> T pickRandom(Random random, List<T> choices)
    {
        return choices.get(random.nextInt(choices.size()));
    }
}
