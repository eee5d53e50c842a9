package io.trinoretention.core.analysis.retention;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.scan.SegmentValuePolicy;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;

import java.util.Arrays;

/**
 * Finds the anchors of one user, which are the times of joining a cohort, and their segments. The instance is reused for every user.
 */
final class AnchorFinder
{
    private final RetentionSpec spec;
    private final OffsetCalculator offsetCalculator;
    private final BucketUnit unit;
    private final long sinceSecond;
    private final LongArrayList seconds = new LongArrayList();
    private final TimeBucketSet buckets = new TimeBucketSet();
    private int[] segments = new int[1];

    AnchorFinder(RetentionSpec spec, OffsetCalculator offsetCalculator)
    {
        this.spec = spec;
        this.offsetCalculator = offsetCalculator;
        this.unit = spec.getBucketUnit();
        this.sinceSecond = spec.since().map(day -> BucketUnit.DAY.getFirstSecond(day.toEpochDay())).orElse(Long.MIN_VALUE);
    }

    /**
     * Returns the number of anchors, which are in ascending order.
     */
    int findAnchors(UserEvents user)
    {
        seconds.elementsCount = 0;
        if (user.hasStart()) {
            switch (spec.cohorts()) {
                case FIRST_TIME -> addAnchor(unit.truncate(user.getFirstStartSecond()));
                case RECURRING -> addFirstOfEachCohort(user);
            }
        }
        if (!seconds.isEmpty()) {
            findSegments(user);
        }
        return seconds.size();
    }

    long getSecond(int anchor)
    {
        return seconds.get(anchor);
    }

    int getSegment(int anchor)
    {
        return segments[anchor];
    }

    long getRetainedSizeInBytes()
    {
        return buckets.getRetainedSizeInBytes() + (long) seconds.buffer.length * Long.BYTES + (long) segments.length * Integer.BYTES;
    }

    private void addAnchor(long second)
    {
        if (second >= sinceSecond) {
            seconds.add(second);
        }
    }

    private void addFirstOfEachCohort(UserEvents user)
    {
        buckets.clear();
        user.addStartsTo(buckets, unit);
        int count = buckets.sortUpTo(unit.toBucket(offsetCalculator.getLastSecond()));
        long previousCohort = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long second = unit.getFirstSecond(buckets.get(i));
            long cohort = offsetCalculator.getCohort(second);
            if (cohort != previousCohort) {
                addAnchor(second);
                previousCohort = cohort;
            }
        }
    }

    private void findSegments(UserEvents user)
    {
        if (segments.length < seconds.size()) {
            segments = new int[seconds.buffer.length];
        }
        if (spec.cohorts() == CohortType.RECURRING && spec.segmentValue() == SegmentValuePolicy.FIRST && user.mayHaveMultipleSegments()) {
            user.findSegments(seconds, spec.granularity().getUnit(), segments, buckets);
            return;
        }
        segments[0] = user.getSegment(spec.segmentValue());
        if (seconds.size() > 1) {
            Arrays.fill(segments, 1, seconds.size(), segments[0]);
        }
    }
}
