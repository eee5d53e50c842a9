package io.trinoretention.plugin.tablefunction;

import com.carrotsearch.hppc.LongArrayList;
import io.airlift.slice.Slices;
import io.trino.spi.Page;
import io.trino.spi.PageBuilder;
import io.trino.spi.block.ArrayBlockBuilder;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.Int128ArrayBlockBuilder;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import io.trinoretention.core.analysis.RowWriter;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.plugin.reader.TrinoTypes;

import java.util.List;
import java.util.stream.IntStream;

import static com.google.common.base.Preconditions.checkState;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/**
 * Builds one page of rows.
 */
public final class PageRowWriter
        implements RowWriter
{
    private final List<Type> types;
    private final SegmentReader segments;
    private final PageBuilder pageBuilder;
    // The channels that receive a row's values, in write order, and the channels that are filled with NULL
    private int[] writtenChannels;
    private int[] nullChannels = {};
    private int nextIndex;

    public PageRowWriter(List<Type> types, SegmentReader segments)
    {
        this.types = requireNonNull(types, "types is null");
        this.segments = requireNonNull(segments, "segments is null");
        this.pageBuilder = new PageBuilder(types);
        this.writtenChannels = IntStream.range(0, types.size()).toArray();
    }

    /**
     * Restricts subsequent rows to {@code channels}, in that order.
     */
    PageRowWriter selectChannels(List<Integer> channels)
    {
        writtenChannels = channels.stream().mapToInt(Integer::intValue).toArray();
        nullChannels = IntStream.range(0, types.size()).filter(channel -> !channels.contains(channel)).toArray();
        return this;
    }

    @Override
    public PageRowWriter writeLong(long value)
    {
        types.get(writtenChannels[nextIndex]).writeLong(getNextBlockBuilder(), value);
        return this;
    }

    @Override
    public PageRowWriter writeTimestamp(long second)
    {
        return writeLong(TrinoTypes.toTimestamp(second));
    }

    @Override
    public PageRowWriter writeDouble(double value)
    {
        DOUBLE.writeDouble(getNextBlockBuilder(), value);
        return this;
    }

    @Override
    public PageRowWriter writeBoolean(boolean value)
    {
        BOOLEAN.writeBoolean(getNextBlockBuilder(), value);
        return this;
    }

    @Override
    public PageRowWriter writeText(String value)
    {
        VARCHAR.writeString(getNextBlockBuilder(), value);
        return this;
    }

    @Override
    public PageRowWriter writeAmount(MutableDecimal128 value)
    {
        ((Int128ArrayBlockBuilder) getNextBlockBuilder()).writeInt128(value.getHigh(), value.getLow());
        return this;
    }

    @Override
    public PageRowWriter writeKey(long high, long low)
    {
        UuidType.UUID.writeSlice(getNextBlockBuilder(), TrinoTypes.toUuid(high, low));
        return this;
    }

    @Override
    public PageRowWriter writeLongs(LongArrayList values)
    {
        ((ArrayBlockBuilder) getNextBlockBuilder()).buildEntry(elements -> {
            // DATE and INTEGER have the same block type
            for (int i = 0; i < values.size(); i++) {
                INTEGER.writeLong(elements, values.get(i));
            }
        });
        return this;
    }

    @Override
    public PageRowWriter writeNull()
    {
        getNextBlockBuilder().appendNull();
        return this;
    }

    @Override
    public PageRowWriter writeSegment(int segment)
    {
        for (int column = 0; column < segments.getDictionary().getColumnCount(); column++) {
            segments.writeValue(segment, column, getNextBlockBuilder());
        }
        return this;
    }

    PageRowWriter writeBytes(byte[] value)
    {
        types.get(writtenChannels[nextIndex]).writeSlice(getNextBlockBuilder(), Slices.wrappedBuffer(value));
        return this;
    }

    PageRowWriter copyValue(Block block, int position)
    {
        getNextBlockBuilder().append(block.getUnderlyingValueBlock(), block.getUnderlyingValuePosition(position));
        return this;
    }

    @Override
    public void endRow()
    {
        checkState(nextIndex == writtenChannels.length, "Expected %s columns in a row, but %s were written", writtenChannels.length, nextIndex);
        for (int channel : nullChannels) {
            pageBuilder.getBlockBuilder(channel).appendNull();
        }
        pageBuilder.declarePosition();
        nextIndex = 0;
    }

    @Override
    public boolean isFull()
    {
        return pageBuilder.isFull();
    }

    int getRowCount()
    {
        return pageBuilder.getPositionCount();
    }

    boolean isEmpty()
    {
        return pageBuilder.isEmpty();
    }

    public Page buildPage()
    {
        return pageBuilder.build();
    }

    private BlockBuilder getNextBlockBuilder()
    {
        return pageBuilder.getBlockBuilder(writtenChannels[nextIndex++]);
    }
}
