package io.trinoretention.core.oracle;

import com.carrotsearch.hppc.LongArrayList;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.schema.ResultColumn;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Formats rows as {@link ReferenceImplementation} does. It is full after every row, so that an analysis yields as often as possible.
 */
public final class TextRowWriter
        implements RowWriter
{
    private final List<ResultColumn> columns;
    private final SegmentDictionary segments;
    private final List<String> lines = new ArrayList<>();
    private final List<Object> row = new ArrayList<>();
    private int column;
    private boolean full;

    public TextRowWriter(AnalysisSpec spec, SegmentDictionary segments)
    {
        this.columns = spec.getResultColumns();
        this.segments = segments;
    }

    /**
     * For segments whose values are positions in {@link RandomCase#VALUES}.
     */
    public static SegmentDictionary createSegmentDictionary(int columns)
    {
        return new SegmentDictionary(columns, new SegmentDictionary.ColumnValues()
        {
            @Override
            public int compare(int column, int left, int right)
            {
                return Integer.compare(left, right);
            }

            @Override
            public long getRetainedSizeInBytes()
            {
                return 0;
            }
        }, ExecutionLimits.DEFAULT_MAX_SEGMENTS);
    }

    public static int getSegmentId(SegmentDictionary segments, Event event)
    {
        return segments.getSegmentId(event.segment().stream().mapToInt(RandomCase.VALUES::indexOf).toArray());
    }

    public List<String> drain(BiPredicate<WorkBudget, RowWriter> step)
    {
        Steps.runUntilFinished(() -> {
            full = false;
            return step.test(new WorkBudget(200), this);
        });
        return lines.stream().sorted().toList();
    }

    @Override
    public RowWriter writeLong(long value)
    {
        return addValue(formatLong(value));
    }

    @Override
    public RowWriter writeTimestamp(long second)
    {
        return addValue(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC));
    }

    @Override
    public RowWriter writeDouble(double value)
    {
        return addValue((float) value);
    }

    @Override
    public RowWriter writeBoolean(boolean value)
    {
        return addValue(value);
    }

    @Override
    public RowWriter writeText(String value)
    {
        return addValue(value);
    }

    @Override
    public RowWriter writeAmount(MutableDecimal128 value)
    {
        return addValue(new BigDecimal(value.toBigInteger(), MutableDecimal128.SCALE));
    }

    @Override
    public RowWriter writeKey(long high, long low)
    {
        return addValue(LongStream.range(0, 1000).filter(user -> UserKey.mixBits(user) == high).findFirst().orElseThrow());
    }

    @Override
    public RowWriter writeLongs(LongArrayList values)
    {
        return addValue(LongStream.of(values.toArray()).mapToObj(this::formatLong).toList());
    }

    @Override
    public RowWriter writeNull()
    {
        return addValue(null);
    }

    @Override
    public RowWriter writeSegment(int segment)
    {
        IntStream.range(0, segments.getColumnCount()).forEach(each -> row.add(RandomCase.VALUES.get(segments.getValueId(segment, each))));
        return this;
    }

    @Override
    public void endRow()
    {
        lines.add(ReferenceImplementation.formatRow(row));
        row.clear();
        column = 0;
        full = true;
    }

    @Override
    public boolean isFull()
    {
        return full;
    }

    private Object formatLong(long value)
    {
        return Set.of(ResultColumn.Type.DATE, ResultColumn.Type.DATES).contains(columns.get(column).type()) ? LocalDate.ofEpochDay(value) : value;
    }

    private RowWriter addValue(Object value)
    {
        row.add(value);
        column++;
        return this;
    }
}
