package io.trinoretention.benchmark.stages;

import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.distributed.PartialAnalysisExecution;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.scan.ScanInputCollector;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.launcher.sample.EventGenerator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * The stages that an event goes through, without an engine. Each score is nanoseconds for one event.
 */
@State(Scope.Thread)
@Fork(value = 1, jvmArgs = "-Xmx3g")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(BenchmarkStages.EVENT_COUNT)
public class BenchmarkStages
{
    static final int EVENT_COUNT = 4_000_000;

    private static final int DAY_COUNT = 40;
    private static final int EVENTS_PER_SPLIT = EVENT_COUNT / DAY_COUNT;
    private static final int USER_COUNT = EVENT_COUNT / 10;
    private static final int SHARD_COUNT = UserKey.DEFAULT_SHARD_COUNT;
    private static final long FIRST_SECOND = BucketUnit.DAY.getFirstSecond(EventGenerator.FIRST_DAY.toEpochDay());

    @Param({"NUMERIC", "TEXT"})
    public IdKind kind;

    private final UserKey key = new UserKey();
    private final int[] users = new Random(1).ints(EVENT_COUNT, 0, USER_COUNT).toArray();
    private final List<byte[]> textIds = IntStream.range(0, USER_COUNT)
            .mapToObj(user -> new UUID(UserKey.mixBits(user), user).toString().getBytes(UTF_8))
            .toList();
    private ValueType type;
    private List<byte[]> partials;
    private List<UserSetValue> values;

    @Setup
    public void setUp()
    {
        type = new ValueType(ValueContent.ACTIVITY, kind, Resolution.DAY);
        partials = serializePartials();
        values = mergePartials();
    }

    /**
     * Converts ids to keys and shards.
     */
    @Benchmark
    public long readKeys()
    {
        long sum = 0;
        for (int eventIndex = 0; eventIndex < EVENT_COUNT; eventIndex++) {
            sum += readKey(eventIndex);
        }
        return sum;
    }

    /**
     * Reads the keys, and groups each split's events by shard.
     */
    @Benchmark
    public List<GroupedValueAggregator> aggregateSplits()
    {
        return IntStream.range(0, DAY_COUNT).mapToObj(this::aggregateSplit).toList();
    }

    /**
     * Aggregates the splits, and serializes their intermediate states.
     */
    @Benchmark
    public List<byte[]> serializePartials()
    {
        return IntStream.range(0, DAY_COUNT)
                .mapToObj(this::aggregateSplit)
                .flatMap(split -> IntStream.range(0, SHARD_COUNT).mapToObj(shard -> split.serializePartial(shard).orElseThrow()))
                .toList();
    }

    /**
     * Merges the intermediate states into one value for each shard.
     */
    @Benchmark
    public List<UserSetValue> mergePartials()
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        for (int index = 0; index < partials.size(); index++) {
            aggregator.addPartial(index % SHARD_COUNT, partials.get(index));
        }
        return IntStream.range(0, SHARD_COUNT).mapToObj(shard -> aggregator.buildValue(shard).orElseThrow()).toList();
    }

    /**
     * Validates the values, and computes daily retention from them.
     */
    @Benchmark
    public long computeRetention()
    {
        ScanInputCollector inputs = new ScanInputCollector();
        values.forEach(value -> inputs.addRow(value.getBytes(), value.getBytes(), null, () -> 0));
        AnalysisSpec.Mergeable spec = RetentionSpec.TYPE.createSpec(AnalysisArguments.empty()
                .with(RetentionSpec.GRANULARITY, Granularity.DAY)
                .with(RetentionSpec.MAX_OFFSET, 30));
        ExecutionLimits limits = new ExecutionLimits(ExecutionLimits.DEFAULT_MAX_CELLS, 1, Long.MAX_VALUE);
        PartialAnalysisExecution execution = new PartialAnalysisExecution(
                List.of(spec),
                inputs.buildInputs(),
                SegmentDictionary.withoutColumns(),
                ZonedDateTime.now(ZoneOffset.UTC),
                limits);
        LongAdder resultBytes = new LongAdder();
        execution.advance(new WorkBudget(Long.MAX_VALUE), new PartialAnalysisExecution.PartialResultWriter()
        {
            @Override
            public void write(int index, PartialResult partial)
            {
                resultBytes.add(partial.content().size());
            }

            @Override
            public boolean isFull()
            {
                return false;
            }
        });
        return resultBytes.sum();
    }

    private GroupedValueAggregator aggregateSplit(int day)
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        for (int eventIndex = day * EVENTS_PER_SPLIT; eventIndex < (day + 1) * EVENTS_PER_SPLIT; eventIndex++) {
            aggregator.addEvent(readKey(eventIndex), type, key, FIRST_SECOND + BucketUnit.DAY.getFirstSecond(day));
        }
        return aggregator;
    }

    private int readKey(int eventIndex)
    {
        if (kind == IdKind.NUMERIC) {
            key.setNumber(users[eventIndex]);
        }
        else {
            byte[] text = textIds.get(users[eventIndex]);
            key.setText(text, 0, text.length);
        }
        return (int) key.getShard(SHARD_COUNT);
    }
}
