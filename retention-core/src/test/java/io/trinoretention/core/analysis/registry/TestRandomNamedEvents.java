package io.trinoretention.core.analysis.registry;

import com.google.common.base.Functions;
import com.google.common.primitives.Longs;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.distributed.FinalAnalysisExecution;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.RandomCase;
import io.trinoretention.core.oracle.TextRowWriter;
import io.trinoretention.core.scan.NamedEventCollector;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.ScanInputCollector;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Random calls that use event names, in both forms and by shard, compared with the reference implementation.
 */
final class TestRandomNamedEvents
{
    private static final ExecutionLimits LIMITS = TestRandomAnalyses.LIMITS;

    @ParameterizedTest
    @CsvSource({"retention, 1500, 1", "retention, 20, 60", "members, 500, 1", "growth, 400, 1", "predictors, 1000, 1", "predictors, 20, 20"})
    void testMatchesReferenceImplementation(String function, int caseCount, int scale)
    {
        AnalysisType<?> type = AnalysisRegistry.findType(function).orElseThrow();
        int nonEmptyCount = 0;
        for (int seed = 0; seed < caseCount; seed++) {
            RandomCase testCase = RandomCase.generateNamed(seed, scale);
            Random random = new Random(new SplittableRandom(-seed).nextLong());
            Duration elapsed = Duration.ofHours(random.nextInt(3) == 0 ? random.nextInt(-5, 300) : 1_000_000);
            ZonedDateTime now = testCase.instants().get(0).plus(elapsed).atZone(ZoneOffset.ofHours(random.nextInt(-12, 15)));
            if (testCase.appliesTo(type) && !testCase.createReference(now).hasNoPresentEvent()) {
                List<String> expected = testCase.computeExpectedRows(type, now);
                assertRows(testCase, testCase.createSpec(type), now, random, expected);
                nonEmptyCount += expected.isEmpty() ? 0 : 1;
            }
        }
        assertThat(nonEmptyCount).isGreaterThan(caseCount / 3);
    }

    private static void assertRows(RandomCase testCase, AnalysisSpec spec, ZonedDateTime now, Random random, List<String> expected)
    {
        SegmentDictionary segments = TextRowWriter.createSegmentDictionary(testCase.segmentColumns());
        BucketUnit timeUnit = spec.cutoffPolicy().unit();
        boolean isEventsForm = random.nextBoolean();
        List<Long> eventDays = testCase.events().stream().map(event -> event.getDay().toEpochDay()).toList();
        long[] newestDays = random.nextBoolean() ? Longs.toArray(CutoffPolicy.selectNewestDays(eventDays, now)) : null;
        Function<List<Event>, List<ScanInput>> collect = events -> {
            ScanInputCollector collector = new ScanInputCollector();
            NamedEventCollector named = new NamedEventCollector(collector, spec.getEventSelection(), testCase.hasFlags(), timeUnit, LIMITS);
            if (isEventsForm) {
                addEvents(events, testCase.hasFlags(), spec, segments, collector, named);
            }
            else {
                addActivity(events, testCase.hasFlags(), spec, segments, newestDays, named);
            }
            return named.buildInputs();
        };
        assertThat(new TextRowWriter(spec, segments).drain(AnalysisExecution.create(spec, collect.apply(testCase.events()), segments, now, LIMITS)::advance))
                .as("seed %s: %s", testCase.seed(), testCase.arguments())
                .isEqualTo(expected);
        if (spec instanceof AnalysisSpec.Mergeable mergeableSpec) {
            int shardCount = 1 + random.nextInt(8);
            FinalAnalysisExecution merge = new FinalAnalysisExecution(segments, now, LIMITS);
            testCase.events().stream()
                    .collect(groupingBy(event -> getKey(event).getShard(shardCount)))
                    .values()
                    .forEach(events -> TestRandomAnalyses.addShardResults(mergeableSpec, collect.apply(events), segments, now, merge));
            assertThat(new TextRowWriter(spec, segments).drain(merge::advance))
                    .as("seed %s in shards: %s", testCase.seed(), testCase.arguments())
                    .isEqualTo(expected);
        }
    }

    private static void addEvents(
            List<Event> events,
            boolean hasFlags,
            AnalysisSpec spec,
            SegmentDictionary segments,
            ScanInputCollector collector,
            NamedEventCollector named)
    {
        named.initializeEventAggregation(IdKind.NUMERIC, Resolution.getRequiredFor(spec.getBucketUnit()), true);
        for (Event event : events) {
            NamedEventCollector.NameUsage usage = named.resolveName(event.name());
            named.addTimeAndCount(usage, getKey(event), getSecond(event));
            if (hasFlags ? event.isStart() : usage.isStart()) {
                collector.addStart(getKey(event), getSecond(event), TextRowWriter.getSegmentId(segments, event));
            }
            if (hasFlags ? event.isReturn() : named.isSeparateReturn(usage)) {
                collector.addReturn(getKey(event), getSecond(event));
            }
            if (spec.hasAmounts() && event.amount() != null) {
                collector.addAmount(getKey(event), getSecond(event), toAmount(event.amount()));
            }
        }
    }

    private static void addActivity(
            List<Event> events,
            boolean hasFlags,
            AnalysisSpec spec,
            SegmentDictionary segments,
            long[] newestDays,
            NamedEventCollector named)
    {
        Resolution resolution = Resolution.getRequiredFor(spec.getBucketUnit());
        for (List<Event> row : events.stream().collect(groupingBy(event -> Arrays.asList(event.name(), event.segment()))).values()) {
            named.addRow(
                    named.resolveName(row.get(0).name()),
                    buildActivity(row.stream().filter(event -> !hasFlags || event.isStart()), resolution),
                    buildActivity(row.stream().filter(event -> !hasFlags || event.isReturn()), resolution),
                    buildAmounts(row.stream().filter(event -> spec.hasAmounts() && event.amount() != null), resolution, Event::amount),
                    spec.getEventSelection().usesCounts() ? buildAmounts(row.stream(), Resolution.DAY, Functions.constant(BigDecimal.ONE)::apply) : null,
                    newestDays,
                    () -> TextRowWriter.getSegmentId(segments, row.get(0)));
        }
    }

    private static byte[] buildActivity(Stream<Event> events, Resolution resolution)
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        ValueType type = new ValueType(ValueContent.ACTIVITY, IdKind.NUMERIC, resolution);
        events.forEach(event -> aggregator.addEvent(0, type, getKey(event), getSecond(event)));
        return aggregator.buildValue(0).map(UserSetValue::getBytes).orElse(null);
    }

    private static byte[] buildAmounts(Stream<Event> events, Resolution resolution, Function<Event, BigDecimal> amount)
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        ValueType type = new ValueType(ValueContent.AMOUNTS, IdKind.NUMERIC, resolution);
        events.forEach(event -> aggregator.addAmount(0, type, getKey(event), getSecond(event), 0, toAmount(amount.apply(event))));
        return aggregator.buildValue(0).map(UserSetValue::getBytes).orElse(null);
    }

    private static UserKey getKey(Event event)
    {
        UserKey key = new UserKey();
        key.setNumber(event.user());
        return key;
    }

    private static long getSecond(Event event)
    {
        return event.time().toEpochSecond(ZoneOffset.UTC);
    }

    private static MutableDecimal128 toAmount(BigDecimal value)
    {
        MutableDecimal128 amount = new MutableDecimal128();
        amount.setDecimal(value);
        return amount;
    }
}
