package io.trinoretention.core.scan;

import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.time.BucketUnit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntSupplier;

import static com.google.common.base.Preconditions.checkState;

/**
 * Collects the inputs of one scan, from rows in the activity form or in the events form. It outputs all inputs in its last step.
 */
public final class ScanInputCollector
        implements ResumableWork<List<ScanInput>>
{
    /**
     * The size limit of values that are never stored or exchanged.
     */
    public static final int MAX_IN_MEMORY_VALUE_BYTES = 1 << 29;

    // Events are aggregated by stream and shard. The streams are the returns, the amounts, and then, alternating,
    // the starts of each segment and the counts of each name.
    private static final int RETURN_STREAM = 0;
    private static final int AMOUNT_STREAM = 1;
    private static final int FIRST_START_STREAM = 2;
    private static final int FIRST_COUNT_STREAM = 3;
    // Sharding keeps each group within the CPU cache, which segments already do in part
    private static final int SHARD_COUNT_WITH_SEGMENTS = 8;

    private enum Phase
    {
        COLLECTING_VALUES,
        COLLECTING_EVENTS,
        BUILDING_VALUES,
        FINISHED,
    }

    private final List<ScanInput> inputs = new ArrayList<>();
    private final List<String> countNames = new ArrayList<>();
    private final MutableDecimal128 oneRow = new MutableDecimal128();
    private long inputBytes;
    private Phase phase = Phase.COLLECTING_VALUES;

    // Set in COLLECTING_EVENTS and BUILDING_VALUES
    private GroupedValueAggregator aggregator;
    private ValueType activityType;
    private ValueType amountsType;
    private EventRole startRole;
    private int shardCount;
    private int groupCount;

    /**
     * Adds one row of the activity form. Each value may be null.
     *
     * @param segment called only if {@code starts} is not null
     */
    public void addRow(byte[] starts, byte[] returns, byte[] amounts, IntSupplier segment)
    {
        checkState(phase == Phase.COLLECTING_VALUES, "Cannot add values in phase %s", phase);
        boolean startsAreReturns = Arrays.equals(starts, returns);
        if (starts != null) {
            addInput(UserSetValue.parse(starts), startsAreReturns ? EventRole.BOTH : EventRole.START, segment.getAsInt());
        }
        if (returns != null && !startsAreReturns) {
            addInput(UserSetValue.parse(returns), EventRole.RETURN, SegmentDictionary.NONE);
        }
        if (amounts != null) {
            addInput(UserSetValue.parse(amounts), EventRole.AMOUNTS, SegmentDictionary.NONE);
        }
    }

    /**
     * Switches to the events form.
     *
     * @param hasFlags if false, every start event is also a return event
     */
    public void initializeEventAggregation(IdKind idKind, Resolution resolution, boolean hasFlags, boolean hasSegments)
    {
        checkState(phase == Phase.COLLECTING_VALUES, "Cannot initialize event aggregation in phase %s", phase);
        aggregator = new GroupedValueAggregator(MAX_IN_MEMORY_VALUE_BYTES);
        activityType = new ValueType(ValueContent.ACTIVITY, idKind, resolution);
        amountsType = new ValueType(ValueContent.AMOUNTS, idKind, resolution);
        oneRow.set(0, EventCounts.toUnscaledAmount(1));
        startRole = hasFlags ? EventRole.START : EventRole.BOTH;
        shardCount = hasSegments ? SHARD_COUNT_WITH_SEGMENTS : UserKey.DEFAULT_SHARD_COUNT;
        phase = Phase.COLLECTING_EVENTS;
    }

    public void addStart(UserKey key, long second, int segment)
    {
        int groupId = assignGroupId(FIRST_START_STREAM + 2 * segment, key);
        aggregator.addEvent(groupId, activityType, key, second);
    }

    public void addReturn(UserKey key, long second)
    {
        int groupId = assignGroupId(RETURN_STREAM, key);
        aggregator.addEvent(groupId, activityType, key, second);
    }

    public void addAmount(UserKey key, long second, MutableDecimal128 amount)
    {
        int groupId = assignGroupId(AMOUNT_STREAM, key);
        aggregator.addAmount(groupId, amountsType, key, second, 0, amount);
    }

    /**
     * Returns the id under which the counts of {@code eventName} are added.
     */
    int registerCountName(String eventName)
    {
        countNames.add(eventName);
        return countNames.size() - 1;
    }

    void addCounts(UserSetValue counts, int nameId)
    {
        addInput(new ScanInput(counts, EventRole.COUNTS, SegmentDictionary.NONE, Optional.of(countNames.get(nameId))));
    }

    void addCount(UserKey key, long second, int nameId)
    {
        int groupId = assignGroupId(FIRST_COUNT_STREAM + 2 * nameId, key);
        // counts share amountsType, since the aggregator drains its buffer at each change of type
        aggregator.addAmount(groupId, amountsType, key, BucketUnit.DAY.truncate(second), 0, oneRow);
    }

    @Override
    public boolean advance(WorkBudget budget, List<ScanInput> output)
    {
        checkState(phase != Phase.FINISHED, "Collector is already finished");
        if (phase == Phase.COLLECTING_EVENTS) {
            phase = Phase.BUILDING_VALUES;
        }
        while (groupCount > 0) {
            if (budget.isExhausted()) {
                return false;
            }
            groupCount--;
            buildValue(groupCount, budget);
        }
        aggregator = null;
        output.addAll(inputs);
        phase = Phase.FINISHED;
        return true;
    }

    /**
     * Returns the inputs that were collected so far, for a caller that does not yield.
     */
    public List<ScanInput> buildInputs()
    {
        if (phase == Phase.COLLECTING_EVENTS) {
            advance(new WorkBudget(Long.MAX_VALUE), new ArrayList<>());
        }
        checkState(groupCount == 0, "Cannot build inputs in phase %s", phase);
        return List.copyOf(inputs);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        boolean aggregating = phase == Phase.COLLECTING_EVENTS || phase == Phase.BUILDING_VALUES;
        return inputBytes + (aggregating ? aggregator.getRetainedSizeInBytes() : 0);
    }

    private int assignGroupId(int stream, UserKey key)
    {
        int groupId = stream * shardCount + (int) UserKey.computeShard(key.getHigh(), shardCount);
        // groupCount is zero in every phase but those with an aggregator, so the per-row path needs no phase check
        if (groupId >= groupCount) {
            checkState(phase == Phase.COLLECTING_EVENTS, "Cannot add events in phase %s", phase);
            groupCount = groupId + 1;
        }
        return groupId;
    }

    private void buildValue(int groupId, WorkBudget budget)
    {
        int stream = groupId / shardCount;
        aggregator.buildValue(groupId).ifPresent(value -> {
            switch (stream) {
                case RETURN_STREAM -> addInput(value, EventRole.RETURN, SegmentDictionary.NONE);
                case AMOUNT_STREAM -> addInput(value, EventRole.AMOUNTS, SegmentDictionary.NONE);
                default -> {
                    if (stream % 2 == FIRST_START_STREAM % 2) {
                        addInput(value, startRole, (stream - FIRST_START_STREAM) / 2);
                    }
                    else {
                        addCounts(value, (stream - FIRST_COUNT_STREAM) / 2);
                    }
                }
            }
            budget.consume(value.getBytes().length);
        });
        aggregator.clearGroup(groupId);
    }

    void addInput(UserSetValue value, EventRole role, int segment)
    {
        addInput(new ScanInput(value, role, segment));
    }

    private void addInput(ScanInput input)
    {
        inputs.add(input);
        inputBytes += input.getRetainedSizeInBytes();
    }
}
