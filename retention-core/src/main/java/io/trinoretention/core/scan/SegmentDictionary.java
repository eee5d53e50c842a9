package io.trinoretention.core.scan;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import io.trinoretention.core.SqlText;

import java.util.Arrays;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.limitExceeded;
import static java.util.Objects.requireNonNull;

/**
 * Assigns an id to each combination of segment column values. The engine assigns the value ids of each column, and compares them.
 */
public final class SegmentDictionary
{
    public static final int NONE = -1;
    /**
     * The value id of NULL in every column.
     */
    public static final int NULL_VALUE_ID = 0;

    public interface ColumnValues
    {
        /**
         * Compares two values of a column, neither of which is NULL.
         */
        int compare(int column, int left, int right);

        long getRetainedSizeInBytes();
    }

    private static final int PAIR_BYTES = 40;

    private final int columnCount;
    private final ColumnValues values;
    private final int maxSegments;
    // A combination is encoded as a pair: the id of the combination of the preceding columns, and the value id of the last column
    private final LongIntHashMap[] pairIds;
    private final LongArrayList[] pairs;

    public SegmentDictionary(int columnCount, ColumnValues values, int maxSegments)
    {
        this.columnCount = columnCount;
        this.values = requireNonNull(values, "values is null");
        this.maxSegments = maxSegments;
        this.pairIds = Stream.generate(LongIntHashMap::new).limit(columnCount).toArray(LongIntHashMap[]::new);
        this.pairs = Stream.generate(LongArrayList::new).limit(columnCount).toArray(LongArrayList[]::new);
    }

    /**
     * Returns a dictionary for an analysis without segment columns, in which every user is in segment 0.
     */
    public static SegmentDictionary withoutColumns()
    {
        return new SegmentDictionary(0, new ColumnValues()
        {
            @Override
            public int compare(int column, int left, int right)
            {
                throw new IllegalStateException("Dictionary has no columns");
            }

            @Override
            public long getRetainedSizeInBytes()
            {
                return 0;
            }
        }, 1);
    }

    public int getSegmentId(int[] valueIds)
    {
        int segment = 0;
        for (int column = 0; column < columnCount; column++) {
            long pair = (long) segment << 32 | valueIds[column];
            segment = pairIds[column].getOrDefault(pair, NONE);
            if (segment == NONE) {
                segment = addPair(column, pair);
            }
        }
        return segment;
    }

    /**
     * Returns the segment that is NULL in every column.
     */
    public int getAllNullSegmentId()
    {
        return columnCount == 0 ? 0 : getSegmentId(new int[columnCount]);
    }

    public int getValueId(int segment, int column)
    {
        for (int last = columnCount - 1; last > column; last--) {
            segment = (int) (pairs[last].get(segment) >>> 32);
        }
        return (int) pairs[column].get(segment);
    }

    public int getColumnCount()
    {
        return columnCount;
    }

    public long getRetainedSizeInBytes()
    {
        return values.getRetainedSizeInBytes() + Arrays.stream(pairs).mapToLong(LongArrayList::size).sum() * PAIR_BYTES;
    }

    /**
     * Returns the lexicographically smaller of two segments.
     */
    int getSmallerSegment(int left, int right)
    {
        for (int column = 0; column < columnCount && left != right; column++) {
            int leftValue = getValueId(left, column);
            int rightValue = getValueId(right, column);
            if (leftValue != rightValue) {
                return isSmaller(column, leftValue, rightValue) ? left : right;
            }
        }
        return left;
    }

    /**
     * Compares two values of a column, with NULL last.
     */
    boolean isSmaller(int column, int left, int right)
    {
        return left != right && left != NULL_VALUE_ID && (right == NULL_VALUE_ID || values.compare(column, left, right) < 0);
    }

    private int addPair(int column, long pair)
    {
        int id = pairs[column].size();
        if (id == maxSegments) {
            throw limitExceeded(("segment_by has more than %s different values, the most that retention.max-segments allows. " +
                    "Use fewer columns in segment_by, or group rare values together").formatted(SqlText.formatNumber(maxSegments)));
        }
        pairs[column].add(pair);
        pairIds[column].put(pair, id);
        return id;
    }
}
