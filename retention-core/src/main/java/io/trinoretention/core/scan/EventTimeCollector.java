package io.trinoretention.core.scan;

import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.format.ValueWriter;
import io.trinoretention.core.time.BucketUnit;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * Collects the distinct days or hours of events, without their users, into an input with the role {@link EventRole#TIMES}.
 */
public final class EventTimeCollector
{
    private static final ValueType VALUE_TYPE = new ValueType(ValueContent.ACTIVITY, IdKind.NUMERIC, Resolution.SECOND);

    private final BucketUnit unit;
    private final TimeBucketSet buckets = new TimeBucketSet();
    // Set by the first call of buildInput, since buckets can be sorted only once
    private int bucketCount = -1;

    public EventTimeCollector(BucketUnit unit)
    {
        this.unit = requireNonNull(unit, "unit is null");
    }

    public void addSecond(long second)
    {
        buckets.add(unit.toBucket(second));
    }

    /**
     * Adds the times of all users of an activity value.
     */
    public void addActivity(UserSetValue activity)
    {
        new ScanInput(activity, EventRole.RETURN, SegmentDictionary.NONE).checkResolution(unit);
        UserCursor cursor = activity.createCursor();
        while (cursor.next()) {
            cursor.addBucketsTo(buckets, unit);
        }
    }

    /**
     * Returns empty if no time was added. No time may be added afterwards.
     */
    public Optional<ScanInput> buildInput()
    {
        if (bucketCount < 0) {
            bucketCount = buckets.sortUpTo(Long.MAX_VALUE);
        }
        if (bucketCount == 0) {
            return Optional.empty();
        }
        TimeBucketSet seconds = new TimeBucketSet();
        for (int index = 0; index < bucketCount; index++) {
            seconds.add(unit.getFirstSecond(buckets.get(index)));
        }
        ValueWriter writer = new ValueWriter(VALUE_TYPE, ScanInputCollector.MAX_IN_MEMORY_VALUE_BYTES);
        writer.writeActivity(0, 0, unit.getFirstSecond(buckets.get(0)), seconds);
        return Optional.of(new ScanInput(writer.finish().orElseThrow(), EventRole.TIMES, SegmentDictionary.NONE));
    }

    public long getRetainedSizeInBytes()
    {
        return buckets.getRetainedSizeInBytes();
    }
}
