package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.scan.EventCounts;
import io.trinoretention.core.scan.UserEvents;
import io.trinoretention.core.time.BucketUnit;

import static java.util.Objects.requireNonNull;

/**
 * Evaluates a {@link Behavior} for the anchors of one user, in time linear in the user's anchors and days. Reused from user to user.
 */
final class BehaviorEvaluator
{
    private final Behavior behavior;
    private final AmountList counts = new AmountList();

    // The sliding window over counts, with an exclusive end
    private int windowStart;
    private int windowEnd;
    private long windowRowCount;

    BehaviorEvaluator(Behavior behavior)
    {
        this.behavior = requireNonNull(behavior, "behavior is null");
    }

    void loadUser(UserEvents user)
    {
        user.readCounts(counts);
        windowStart = 0;
        windowEnd = 0;
        windowRowCount = 0;
    }

    /**
     * @param anchorSecond not before that of the previous call for this user
     */
    boolean evaluate(long anchorSecond)
    {
        long firstSecond = BucketUnit.DAY.truncate(anchorSecond);
        long lastSecond = BucketUnit.DAY.getLastSecond(behavior.getLastDay(anchorSecond));
        for (; windowEnd < counts.size() && counts.getSecond(windowEnd) <= lastSecond; windowEnd++) {
            windowRowCount += EventCounts.getRowCount(counts, windowEnd);
        }
        for (; windowStart < windowEnd && counts.getSecond(windowStart) < firstSecond; windowStart++) {
            windowRowCount -= EventCounts.getRowCount(counts, windowStart);
        }
        return windowRowCount >= behavior.minCount();
    }

    long getRetainedSizeInBytes()
    {
        return counts.getRetainedSizeInBytes();
    }
}
