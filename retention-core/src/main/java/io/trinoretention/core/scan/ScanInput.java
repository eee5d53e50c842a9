package io.trinoretention.core.scan;

import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.time.BucketUnit;

import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static io.trinoretention.core.RetentionException.invalidInput;
import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * A value, with the role and the segment of its events.
 *
 * @param segment {@link SegmentDictionary#NONE} for returns and amounts, since only start events determine a user's segment
 * @param eventName present only for {@link EventRole#COUNTS}
 */
public record ScanInput(UserSetValue value, EventRole role, int segment, Optional<String> eventName)
{
    // This record, and the worst case of what a scan adds: a cursor and two merger slots
    private static final int OVERHEAD_BYTES = 256;

    public ScanInput
    {
        value.getType().content().checkEquals(role.getContent(), role.getArgumentName());
        checkArgument(role.isStart() == (segment != SegmentDictionary.NONE), "Invalid segment %s for role %s", segment, role);
        checkArgument(eventName.isPresent() == (role == EventRole.COUNTS), "Invalid eventName %s for role %s", eventName, role);
    }

    public ScanInput(UserSetValue value, EventRole role, int segment)
    {
        this(value, role, segment, Optional.empty());
    }

    public ScanInput withValue(UserSetValue newValue)
    {
        return new ScanInput(newValue, role, segment, eventName);
    }

    /**
     * Checks that the value can be read in buckets of {@code unit}.
     *
     * @throws RetentionException if the value's resolution is too coarse for {@code unit}
     */
    public void checkResolution(BucketUnit unit)
    {
        ValueType type = value.getType();
        if (type.resolution() == Resolution.DAY && unit != BucketUnit.DAY && role != EventRole.COUNTS) {
            String argument = unit == BucketUnit.HOUR ? "granularity => 'hour'" : "alignment => 'elapsed_time'";
            String aggregate = type.content() == ValueContent.ACTIVITY
                    ? "retention_activity(user_id, event_time, 'second')"
                    : "retention_amounts(user_id, event_time, amount, 'second')";
            throw invalidValue("%s needs every time, but a value holds only days. Build them all with %s".formatted(argument, aggregate));
        }
    }

    /**
     * Checks that all users of the value belong to {@code shard}.
     *
     * @throws RetentionException if the value has a user of another shard
     */
    public void checkShard(long shard, int shardCount)
    {
        long firstShard = UserKey.computeShard(value.getMinKeyHigh(), shardCount);
        long lastShard = UserKey.computeShard(value.getMaxKeyHigh(), shardCount);
        if (role != EventRole.TIMES && (firstShard != shard || lastShard != shard)) {
            throw invalidInput(("Shard %s has users of other shards, so a user could be listed twice. " +
                    "The column shard must be retention_shard(user_id, %2$s), as shards is %2$s").formatted(shard, shardCount));
        }
    }

    public long getRetainedSizeInBytes()
    {
        return OVERHEAD_BYTES + value.getRetainedSizeInBytes();
    }
}
