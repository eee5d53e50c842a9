package io.trinoretention.core.scan;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.collection.AmountList;
import io.trinoretention.core.collection.TimeBucketSet;
import io.trinoretention.core.format.UserCursor;
import io.trinoretention.core.format.UserMerger;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.time.BucketUnit;

import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;

/**
 * The events of the scan's current user: a cursor into each input that contains the user. The instance is reused for every user.
 */
public final class UserEvents
{
    // Indexed by input
    private final EventRole[] roles;
    private final int[] inputSegments;
    // Null except for counts
    private final String[] countNames;
    private final SegmentDictionary segments;
    private final UserMerger merger;
    private final int[] valueIds;

    // The cursors with a start event up to the last second. Indexes avoid the GC write barrier of references.
    private final int[] startCursorIndexes;
    private int startCount;
    private long firstStartSecond;

    UserEvents(List<ScanInput> inputs, UserMerger merger, SegmentDictionary segments)
    {
        this.roles = inputs.stream().map(ScanInput::role).toArray(EventRole[]::new);
        this.inputSegments = inputs.stream().mapToInt(ScanInput::segment).toArray();
        this.countNames = inputs.stream().map(input -> input.eventName().orElse(null)).toArray(String[]::new);
        this.merger = merger;
        this.segments = segments;
        this.valueIds = new int[segments.getColumnCount()];
        this.startCursorIndexes = new int[inputs.size()];
    }

    void load(long lastSecond)
    {
        startCount = 0;
        firstStartSecond = Long.MAX_VALUE;
        // the first iteration is peeled, since most users have one cursor and the loop setup costs more than its body
        loadStart(0, lastSecond);
        for (int i = 1; i < merger.getCursorCount(); i++) {
            loadStart(i, lastSecond);
        }
    }

    public long getKeyHigh()
    {
        return merger.getCursor(0).getKeyHigh();
    }

    public long getKeyLow()
    {
        return merger.getCursor(0).getKeyLow();
    }

    public boolean hasStart()
    {
        return startCount > 0;
    }

    /**
     * Returns the second of the first start event.
     */
    public long getFirstStartSecond()
    {
        return firstStartSecond;
    }

    public void addStartsTo(TimeBucketSet buckets, BucketUnit unit)
    {
        for (int i = 0; i < startCount; i++) {
            getStartCursor(i).addBucketsTo(buckets, unit);
        }
    }

    /**
     * Adds at least the returns up to {@code lastSecond}, and the first return after it.
     */
    public void addReturnsTo(TimeBucketSet buckets, BucketUnit unit, long lastSecond)
    {
        addReturnsTo(merger.getCursor(0), buckets, unit, lastSecond);
        for (int i = 1; i < merger.getCursorCount(); i++) {
            addReturnsTo(merger.getCursor(i), buckets, unit, lastSecond);
        }
    }

    public void addActiveDaysTo(TimeBucketSet days)
    {
        addActiveDaysTo(merger.getCursor(0), days);
        for (int i = 1; i < merger.getCursorCount(); i++) {
            addActiveDaysTo(merger.getCursor(i), days);
        }
    }

    /**
     * Replaces the content of {@code amounts} with the amounts up to {@code lastSecond}, sorted by time.
     */
    public void readAmounts(AmountList amounts, BucketUnit unit, long lastSecond)
    {
        amounts.clear();
        for (int i = 0; i < merger.getCursorCount(); i++) {
            if (getRole(merger.getCursor(i)) == EventRole.AMOUNTS) {
                merger.getCursor(i).addAmountsTo(amounts, unit, lastSecond);
            }
        }
        amounts.normalize();
    }

    /**
     * Replaces the list's content by the daily row counts of all counted names, in order of time. {@link EventCounts} reads its entries.
     */
    public void readCounts(AmountList counts)
    {
        counts.clear();
        for (int i = 0; i < merger.getCursorCount(); i++) {
            if (getRole(merger.getCursor(i)) == EventRole.COUNTS) {
                merger.getCursor(i).addAmountsTo(counts, BucketUnit.DAY, Long.MAX_VALUE);
            }
        }
        counts.normalize();
    }

    /**
     * Passes the user's number of rows from {@code firstDay} through {@code lastDay} for each of their inputs of counts. A name can repeat.
     */
    public void forEachCount(long firstDay, long lastDay, AmountList scratch, ObjLongConsumer<String> consumer)
    {
        long firstSecond = BucketUnit.DAY.getFirstSecond(firstDay);
        long lastSecond = BucketUnit.DAY.getLastSecond(lastDay);
        for (int i = 0; i < merger.getCursorCount(); i++) {
            UserCursor cursor = merger.getCursor(i);
            if (getRole(cursor) != EventRole.COUNTS || cursor.getFirstSecond() > lastSecond) {
                continue;
            }
            scratch.clear();
            cursor.addAmountsTo(scratch, BucketUnit.DAY, lastSecond);
            long rowCount = 0;
            for (int entry = scratch.size() - 1; entry >= 0 && scratch.getSecond(entry) >= firstSecond; entry--) {
                rowCount += EventCounts.getRowCount(scratch, entry);
            }
            consumer.accept(countNames[cursor.getValueIndex()], rowCount);
        }
    }

    /**
     * Returns the segment that {@code policy} selects. For a user without a start event, it is NULL in every column.
     */
    public int getSegment(SegmentValuePolicy policy)
    {
        if (valueIds.length == 0 || startCount == 0) {
            return segments.getAllNullSegmentId();
        }
        if (startCount == 1) {
            return getSegment(getStartCursor(0));
        }
        return switch (policy) {
            case FIRST -> findFirstSegment();
            case FIRST_KNOWN -> findSegmentByColumn(true);
            case MIN -> findSegmentByColumn(false);
        };
    }

    /**
     * Returns true if different anchors of this user may have different segments.
     */
    public boolean mayHaveMultipleSegments()
    {
        return valueIds.length > 0 && startCount > 1;
    }

    /**
     * Finds the smallest segment among the start events on each anchor's unit.
     *
     * @param anchors seconds in ascending order, at most one per bucket of {@code unit}
     */
    public void findSegments(LongArrayList anchors, BucketUnit unit, int[] anchorSegments, TimeBucketSet scratch)
    {
        Arrays.fill(anchorSegments, 0, anchors.size(), SegmentDictionary.NONE);
        for (int i = 0; i < startCount; i++) {
            int segment = getSegment(getStartCursor(i));
            scratch.clear();
            getStartCursor(i).addBucketsTo(scratch, unit);
            int bucketCount = scratch.sortUpTo(Long.MAX_VALUE);
            for (int index = 0; index < bucketCount; index++) {
                int match = Arrays.binarySearch(anchors.buffer, 0, anchors.size(), unit.getFirstSecond(scratch.get(index)));
                int anchor = match < 0 ? -match - 1 : match;
                if (anchor < anchors.size() && unit.toBucket(anchors.get(anchor)) == scratch.get(index)) {
                    anchorSegments[anchor] = selectSmallerSegment(anchorSegments[anchor], segment);
                }
            }
        }
    }

    private void loadStart(int index, long lastSecond)
    {
        UserCursor cursor = merger.getCursor(index);
        if (getRole(cursor).isStart() && cursor.getFirstSecond() <= lastSecond) {
            startCursorIndexes[startCount++] = index;
            firstStartSecond = Math.min(firstStartSecond, cursor.getFirstSecond());
        }
    }

    private void addReturnsTo(UserCursor cursor, TimeBucketSet buckets, BucketUnit unit, long lastSecond)
    {
        if (getRole(cursor).isReturn()) {
            cursor.addBucketsTo(buckets, unit, lastSecond);
        }
    }

    private void addActiveDaysTo(UserCursor cursor, TimeBucketSet days)
    {
        if (getRole(cursor).getContent() == ValueContent.ACTIVITY) {
            cursor.addBucketsTo(days, BucketUnit.DAY);
        }
    }

    private int findFirstSegment()
    {
        int segment = SegmentDictionary.NONE;
        for (int i = 0; i < startCount; i++) {
            if (getStartCursor(i).getFirstSecond() == firstStartSecond) {
                segment = selectSmallerSegment(segment, getSegment(getStartCursor(i)));
            }
        }
        return segment;
    }

    // Selects each column's smallest non-null value: among all start events, or only among the earliest with a non-null value
    private int findSegmentByColumn(boolean earliestOnly)
    {
        for (int column = 0; column < valueIds.length; column++) {
            valueIds[column] = SegmentDictionary.NULL_VALUE_ID;
            long bestSecond = Long.MAX_VALUE;
            for (int i = 0; i < startCount; i++) {
                int valueId = segments.getValueId(getSegment(getStartCursor(i)), column);
                long second = earliestOnly ? getStartCursor(i).getFirstSecond() : 0;
                if (valueId == SegmentDictionary.NULL_VALUE_ID) {
                    continue;
                }
                if (second < bestSecond || (second == bestSecond && segments.isSmaller(column, valueId, valueIds[column]))) {
                    valueIds[column] = valueId;
                    bestSecond = second;
                }
            }
        }
        return segments.getSegmentId(valueIds);
    }

    private int selectSmallerSegment(int current, int candidate)
    {
        return current == SegmentDictionary.NONE ? candidate : segments.getSmallerSegment(current, candidate);
    }

    private UserCursor getStartCursor(int index)
    {
        return merger.getCursor(startCursorIndexes[index]);
    }

    private EventRole getRole(UserCursor cursor)
    {
        return roles[cursor.getValueIndex()];
    }

    private int getSegment(UserCursor cursor)
    {
        return inputSegments[cursor.getValueIndex()];
    }
}
