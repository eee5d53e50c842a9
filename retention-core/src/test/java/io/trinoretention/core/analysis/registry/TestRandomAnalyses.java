package io.trinoretention.core.analysis.registry;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.analysis.distributed.FinalAnalysisExecution;
import io.trinoretention.core.analysis.distributed.PartialAnalysisExecution;
import io.trinoretention.core.analysis.retention.CohortType;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.RandomCase;
import io.trinoretention.core.oracle.ReferenceImplementation;
import io.trinoretention.core.oracle.Steps;
import io.trinoretention.core.oracle.TextRowWriter;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.ScanInputCollector;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.Granularity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

/**
 * Runs without an engine, which allows thousands of cases and a current time that falls among the events.
 */
final class TestRandomAnalyses
{
    static final ExecutionLimits LIMITS = new ExecutionLimits(Long.MAX_VALUE, ExecutionLimits.DEFAULT_MAX_SEGMENTS, Long.MAX_VALUE);

    @ParameterizedTest
    // large cohorts use the packed counters, and small ones do not
    @CsvSource({"retention, 4000, 1", "retention, 60, 100", "members, 1000, 1", "growth, 800, 1", "revenue, 600, 1"})
    void testMatchesReferenceImplementation(String function, int cases, int scale)
    {
        int nonEmptyCount = 0;
        for (int seed = 0; seed < cases; seed++) {
            RandomCase generatedCase = RandomCase.generate(seed, scale);
            RandomCase testCase = function.equals("revenue") ? generatedCase.withMonthlyAmounts() : generatedCase;
            if (function.equals("growth") && testCase.getSpec().granularity() == Granularity.HOUR) {
                continue;
            }
            Random random = new Random(new SplittableRandom(-seed).nextLong());
            Duration elapsed = Duration.ofHours(random.nextBoolean() ? random.nextInt(-5, 100) : 1_000_000);
            ZonedDateTime now = testCase.instants().get(0).plus(elapsed).atZone(ZoneOffset.ofHours(random.nextInt(-12, 15)));
            AnalysisSpec spec = testCase.createSpec(AnalysisRegistry.findType(function).orElseThrow());
            SegmentDictionary segments = TextRowWriter.createSegmentDictionary(testCase.segmentColumns());
            List<ScanInput> inputs = aggregateEvents(testCase, spec, segments, random);
            ReferenceImplementation reference = testCase.createReference(now);
            if (reference.hasNoPresentEvent()) {
                assertThatThrownBy(() -> AnalysisExecution.create(spec, inputs, segments, now, LIMITS))
                        .hasMessageContaining("Every event of the source is in the future");
                continue;
            }
            List<String> expected = switch (function) {
                case "retention" -> reference.computeRetention();
                case "members" -> reference.computeMembers();
                case "revenue" -> reference.computeRevenue(testCase.segmentColumns());
                default -> reference.computeGrowth(RandomCase.WINDOWS, testCase.segmentColumns());
            };
            assertThat(new TextRowWriter(spec, segments).drain(AnalysisExecution.create(spec, inputs, segments, now, LIMITS)::advance))
                    .as("seed %s: %s", seed, testCase.arguments())
                    .isEqualTo(expected);
            if (spec instanceof AnalysisSpec.Mergeable mergeableSpec) {
                int shards = 1 + random.nextInt(8);
                FinalAnalysisExecution merge = new FinalAnalysisExecution(segments, now, LIMITS);
                IntStream.range(0, shards).forEach(shard -> addShardResults(mergeableSpec, filterShard(inputs, shard, shards), segments, now, merge));
                assertThat(new TextRowWriter(spec, segments).drain(merge::advance))
                        .as("seed %s in shards: %s", seed, testCase.arguments())
                        .isEqualTo(expected);
            }
            nonEmptyCount += expected.isEmpty() ? 0 : 1;
        }
        assertThat(nonEmptyCount).isGreaterThan(cases * 2 / 3);
    }

    @Test
    void testOverlappingShardsAreRejected()
    {
        RandomCase testCase = RandomCase.generate(1);
        SegmentDictionary segments = TextRowWriter.createSegmentDictionary(testCase.segmentColumns());
        List<ScanInput> inputs = aggregateEvents(testCase, testCase.getSpec(), segments, new Random(1));
        ZonedDateTime now = ZonedDateTime.parse("2200-01-01T00:00Z");
        FinalAnalysisExecution merge = new FinalAnalysisExecution(segments, now, LIMITS);
        addShardResults(testCase.getSpec(), inputs, segments, now, merge);
        addShardResults(testCase.getSpec(), inputs.subList(0, 1), segments, now, merge);
        assertThatThrownBy(() -> new TextRowWriter(testCase.getSpec(), segments).drain(merge::advance)).hasMessageContaining("The shards overlap");
    }

    @Test
    void testOneUserWithMillionsOfAnchorsYields()
    {
        ScanInputCollector inputs = new ScanInputCollector();
        inputs.initializeEventAggregation(IdKind.NUMERIC, Resolution.DAY, false, false);
        UserKey key = new UserKey();
        LongStream.range(0, 2_000_000).forEach(day -> inputs.addStart(key, BucketUnit.DAY.getFirstSecond(-day), 0));
        AnalysisSpec spec = RetentionSpec.TYPE.createSpec(AnalysisArguments.empty()
                .with(RetentionSpec.GRANULARITY, Granularity.DAY)
                .with(RetentionSpec.MAX_OFFSET, 1)
                .with(RetentionSpec.COHORTS, CohortType.RECURRING));
        SegmentDictionary segments = TextRowWriter.createSegmentDictionary(0);
        ResumableWork<RowWriter> execution = AnalysisExecution.create(spec, inputs.buildInputs(), segments, ZonedDateTime.parse("2024-01-01T00:00Z"), LIMITS);
        assertThat(execution.advance(new WorkBudget(1), new TextRowWriter(spec, segments))).isFalse();
        // the size includes the bucket and anchor lists, and the counters of only the first cohort
        assertThat(execution.getRetainedSizeInBytes()).isBetween(48_000_000L, 100_000_000L);
    }

    @Test
    void testEventAggregationYields()
    {
        ScanInputCollector inputs = new ScanInputCollector();
        inputs.initializeEventAggregation(IdKind.NUMERIC, Resolution.DAY, false, false);
        UserKey key = new UserKey();
        for (int user = 0; user < 100_000; user++) {
            key.setNumber(user);
            inputs.addStart(key, 0, 0);
        }
        List<ScanInput> output = new ArrayList<>();
        Stream<Boolean> steps = Stream.generate(() -> inputs.advance(new WorkBudget(1), output));
        assertThat(steps.limit(10_000).takeWhile(finished -> !finished)).hasSizeBetween(201, 9_999);
        assertThat(output).hasSize(UserKey.DEFAULT_SHARD_COUNT);
        assertThat(inputs.getRetainedSizeInBytes()).isGreaterThan(100_000 * 16);
    }

    static void addShardResults(
            AnalysisSpec.Mergeable spec,
            List<ScanInput> inputs,
            SegmentDictionary segments,
            ZonedDateTime now,
            FinalAnalysisExecution merge)
    {
        PartialAnalysisExecution execution = new PartialAnalysisExecution(List.of(spec), inputs, segments, now, LIMITS);
        PartialAnalysisExecution.PartialResultWriter output = new PartialAnalysisExecution.PartialResultWriter()
        {
            @Override
            public void write(int index, PartialResult partial)
            {
                merge.addPartialResult(partial.serialize(), partial::segment);
            }

            @Override
            public boolean isFull()
            {
                return false;
            }
        };
        Steps.runUntilFinished(() -> execution.advance(new WorkBudget(200), output));
    }

    private static List<ScanInput> filterShard(List<ScanInput> inputs, long shard, int shards)
    {
        return inputs.stream()
                .flatMap(input -> Stream.ofNullable(input.value().splitByShard(shards).get(shard))
                        .map(shardValue -> new ScanInput(shardValue, input.role(), input.segment())))
                .toList();
    }

    private static List<ScanInput> aggregateEvents(RandomCase testCase, AnalysisSpec spec, SegmentDictionary segments, Random random)
    {
        // the events are split randomly between two collectors, of which the first has second resolution
        List<ScanInputCollector> halves = List.of(new ScanInputCollector(), new ScanInputCollector());
        halves.get(0).initializeEventAggregation(IdKind.NUMERIC, Resolution.SECOND, testCase.hasFlags(), true);
        halves.get(1).initializeEventAggregation(IdKind.NUMERIC, Resolution.getRequiredFor(spec.getBucketUnit()), testCase.hasFlags(), true);
        UserKey key = new UserKey();
        MutableDecimal128 amount = new MutableDecimal128();
        for (Event event : testCase.events()) {
            ScanInputCollector half = halves.get(random.nextInt(2));
            long second = event.time().toEpochSecond(ZoneOffset.UTC);
            key.setNumber(event.user());
            if (event.isStart()) {
                half.addStart(key, second, TextRowWriter.getSegmentId(segments, event));
            }
            if (event.isReturn() && testCase.hasFlags()) {
                half.addReturn(key, second);
            }
            if (event.amount() != null && testCase.getSpec().hasAmounts()) {
                amount.setDecimal(event.amount());
                half.addAmount(key, second, amount);
            }
        }
        return halves.stream().flatMap(half -> half.buildInputs().stream()).toList();
    }
}
