package io.trinoretention.presto.grid;

import com.carrotsearch.hppc.LongArrayList;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.Decimals;
import com.facebook.presto.common.type.Type;
import io.airlift.slice.Slice;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static com.facebook.presto.common.type.BooleanType.BOOLEAN;
import static com.facebook.presto.common.type.DateType.DATE;
import static com.facebook.presto.common.type.DoubleType.DOUBLE;
import static com.facebook.presto.common.type.IntegerType.INTEGER;
import static com.facebook.presto.common.type.VarcharType.VARCHAR;
import static com.google.common.base.Preconditions.checkState;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.lang.Math.floorMod;
import static java.util.Objects.requireNonNull;

/**
 * Writes result rows as the elements of an array. Fields are matched to result columns by name, and are NULL without a matching column.
 */
final class CellRowWriter
        implements RowWriter
{
    private static final int ROWS_PER_STEP = 10_000;
    private static final int HOURS_PER_DAY = 24;

    private final List<ResultColumn> columns;
    private final CellLayout layout;
    // The columns from this index on have no field of their own, and are the elements of CellLayout.WINDOWS_FIELD
    private final int firstWindowColumnIndex;
    private final SegmentReader segmentReader;
    private final BlockBuilder cells;

    private final Map<String, Consumer<BlockBuilder>> fieldWriters = new HashMap<>();
    private final List<Long> windowCounts = new ArrayList<>();
    private int columnIndex;
    private int rowsInStep;

    CellRowWriter(AnalysisSpec spec, CellLayout layout, SegmentReader segmentReader, BlockBuilder cells)
    {
        this.columns = spec.getResultColumns();
        this.layout = requireNonNull(layout, "layout is null");
        this.firstWindowColumnIndex = (int) columns.stream().takeWhile(column -> layout.hasField(column.name())).count();
        this.segmentReader = requireNonNull(segmentReader, "segmentReader is null");
        this.cells = requireNonNull(cells, "cells is null");
        checkState(firstWindowColumnIndex == columns.size() || layout.hasField(CellLayout.WINDOWS_FIELD), "%s lacks a field for one of %s", layout, columns);
        if (columns.get(0).type() == ResultColumn.Type.TIMESTAMP && !layout.hasField(CellLayout.COHORT_HOUR_FIELD)) {
            throw invalidArgument("Hourly cohorts need the long form of retention_grid, whose cells have cohort_hour");
        }
    }

    void startStep()
    {
        rowsInStep = 0;
    }

    @Override
    public RowWriter writeLong(long value)
    {
        if (columnIndex >= firstWindowColumnIndex) {
            windowCounts.add(value);
        }
        Type type = CellLayout.toPrestoType(columns.get(columnIndex));
        return setNextField(out -> type.writeLong(out, value));
    }

    @Override
    public RowWriter writeTimestamp(long second)
    {
        // a date and an hour, since a Presto timestamp depends on the session's time zone
        fieldWriters.put(CellLayout.COHORT_HOUR_FIELD, out -> INTEGER.writeLong(out, floorMod(BucketUnit.HOUR.toBucket(second), HOURS_PER_DAY)));
        return setNextField(out -> DATE.writeLong(out, BucketUnit.DAY.toBucket(second)));
    }

    @Override
    public RowWriter writeDouble(double value)
    {
        return setNextField(out -> DOUBLE.writeDouble(out, value));
    }

    @Override
    public RowWriter writeBoolean(boolean value)
    {
        return setNextField(out -> BOOLEAN.writeBoolean(out, value));
    }

    @Override
    public RowWriter writeText(String value)
    {
        return setNextField(out -> VARCHAR.writeString(out, value));
    }

    @Override
    public RowWriter writeAmount(MutableDecimal128 value)
    {
        Slice encoded = Decimals.encodeUnscaledValue(value.toBigInteger());
        Type type = CellLayout.toPrestoType(columns.get(columnIndex));
        return setNextField(out -> type.writeSlice(out, encoded));
    }

    @Override
    public RowWriter writeKey(long high, long low)
    {
        throw new UnsupportedOperationException("Grids have no key columns");
    }

    @Override
    public RowWriter writeLongs(LongArrayList values)
    {
        throw new UnsupportedOperationException("Grids have no array columns");
    }

    @Override
    public RowWriter writeNull()
    {
        return setNextField(BlockBuilder::appendNull);
    }

    @Override
    public RowWriter writeSegment(int segment)
    {
        fieldWriters.put(CellLayout.SEGMENT_FIELD, out -> segmentReader.writeSegment(segment, out));
        return this;
    }

    @Override
    public void endRow()
    {
        checkState(columnIndex == columns.size(), "Expected %s columns in a row, but %s were written", columns.size(), columnIndex);
        fieldWriters.put(CellLayout.WINDOWS_FIELD, this::writeWindowCounts);
        BlockBuilder cell = cells.beginBlockEntry();
        for (CellLayout.Field field : layout.fields()) {
            fieldWriters.getOrDefault(field.name(), BlockBuilder::appendNull).accept(cell);
        }
        cells.closeEntry();
        windowCounts.clear();
        columnIndex = 0;
        rowsInStep++;
    }

    @Override
    public boolean isFull()
    {
        return rowsInStep >= ROWS_PER_STEP;
    }

    private RowWriter setNextField(Consumer<BlockBuilder> fieldWriter)
    {
        fieldWriters.put(columns.get(columnIndex).name(), fieldWriter);
        columnIndex++;
        return this;
    }

    private void writeWindowCounts(BlockBuilder out)
    {
        BlockBuilder elements = out.beginBlockEntry();
        windowCounts.forEach(count -> BIGINT.writeLong(elements, count));
        out.closeEntry();
    }
}
