package io.trinoretention.core.analysis.retention;

import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.ObservationBounds;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * Numbers the groups into which a cohort is split. Without a behavior, a group is a segment. With one, it also has a value of {@code did_behavior}.
 * One shard cannot tell whether a recent window of the behavior is over, so it keeps such members apart by the window's last day.
 */
final class MemberGroups
{
    private static final long WINDOW_OVER = Long.MIN_VALUE;
    private static final long WINDOW_OPEN = Long.MAX_VALUE;
    private static final int GROUP_BYTES = 96;

    /**
     * @param windowLastDay {@link #WINDOW_OVER}, {@link #WINDOW_OPEN}, or the last day of a window that the merge will classify
     */
    private record Group(int segment, boolean didBehavior, long windowLastDay) {}

    private final Optional<Behavior> behavior;
    private final long firstOpenDay;
    private final boolean isPartial;
    private final Map<Group, Integer> groupIds = new HashMap<>();
    private final List<Group> groups = new ArrayList<>();

    MemberGroups(Optional<Behavior> behavior, ObservationBounds bounds, boolean isPartial)
    {
        this.behavior = requireNonNull(behavior, "behavior is null");
        this.firstOpenDay = BucketUnit.DAY.toBucket(bounds.firstOpenSecond());
        this.isPartial = isPartial;
    }

    int getGroupId(CohortMemberCursor member)
    {
        if (behavior.isEmpty()) {
            return member.getSegment();
        }
        return getOrAssignGroupId(member.getSegment(), member.didBehavior(), behavior.orElseThrow().getLastDay(member.getAnchorSecond()));
    }

    int getSegment(int groupId)
    {
        return behavior.isEmpty() ? groupId : groups.get(groupId).segment();
    }

    /**
     * Writes the segment columns, and {@code did_behavior} if there is a behavior.
     */
    void writeColumns(int groupId, RowWriter rows)
    {
        rows.writeSegment(getSegment(groupId));
        if (behavior.isPresent()) {
            Group group = groups.get(groupId);
            writeDidBehavior(group.didBehavior(), group.windowLastDay() == WINDOW_OVER, rows);
        }
    }

    static void writeDidBehavior(boolean didBehavior, boolean isWindowOver, RowWriter rows)
    {
        if (isWindowOver) {
            rows.writeBoolean(didBehavior);
        }
        else {
            rows.writeNull();
        }
    }

    /**
     * Writes a group without its segment, which a partial result carries separately.
     */
    void serializeGroup(int groupId, ByteWriter out)
    {
        if (behavior.isPresent()) {
            Group group = groups.get(groupId);
            out.writeUnsigned(group.didBehavior() ? 1 : 0).writeSigned(group.windowLastDay());
        }
    }

    int deserializeGroup(int segment, ByteReader in)
    {
        if (behavior.isEmpty()) {
            return segment;
        }
        boolean didBehavior = in.readBoundedInt(1) == 1;
        return getOrAssignGroupId(segment, didBehavior, in.readSigned());
    }

    long getRetainedSizeInBytes()
    {
        return (long) groups.size() * GROUP_BYTES;
    }

    private int getOrAssignGroupId(int segment, boolean didBehavior, long windowLastDay)
    {
        Group group;
        if (windowLastDay < firstOpenDay) {
            group = new Group(segment, didBehavior, WINDOW_OVER);
        }
        else {
            group = isPartial ? new Group(segment, didBehavior, windowLastDay) : new Group(segment, false, WINDOW_OPEN);
        }
        return groupIds.computeIfAbsent(group, newGroup -> {
            groups.add(newGroup);
            return groups.size() - 1;
        });
    }
}
