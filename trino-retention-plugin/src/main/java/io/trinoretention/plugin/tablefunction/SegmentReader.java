package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trinoretention.core.scan.SegmentDictionary;

import java.util.Arrays;
import java.util.List;

/**
 * Maps the segment columns of a row to a segment id, and a segment id back to column values.
 */
public final class SegmentReader
        implements SegmentDictionary.ColumnValues
{
    private final int[] channels;
    private final ValueDictionary[] dictionaries;
    private final SegmentDictionary segments;
    private final int[] valueIds;

    SegmentReader(List<Integer> channels, List<Type> inputTypes, PartitionTask.Context context)
    {
        this(channels, inputTypes, context.operators(), context.limits().maxSegments());
    }

    public SegmentReader(List<Integer> channels, List<Type> inputTypes, TypeOperators operators, int maxSegments)
    {
        this.channels = channels.stream().mapToInt(Integer::intValue).toArray();
        this.dictionaries = channels.stream().map(channel -> new ValueDictionary(inputTypes.get(channel), operators)).toArray(ValueDictionary[]::new);
        this.segments = new SegmentDictionary(channels.size(), this, maxSegments);
        this.valueIds = new int[channels.size()];
    }

    public int readSegment(Page page, int position)
    {
        for (int column = 0; column < channels.length; column++) {
            valueIds[column] = dictionaries[column].getOrAssignId(page.getBlock(channels[column]), position);
        }
        return segments.getSegmentId(valueIds);
    }

    public void writeValue(int segment, int column, BlockBuilder out)
    {
        dictionaries[column].writeValue(segment == SegmentDictionary.NONE ? SegmentDictionary.NULL_VALUE_ID : segments.getValueId(segment, column), out);
    }

    public SegmentDictionary getDictionary()
    {
        return segments;
    }

    @Override
    public int compare(int column, int left, int right)
    {
        return dictionaries[column].compare(left, right);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return Arrays.stream(dictionaries).mapToLong(ValueDictionary::getRetainedSizeInBytes).sum();
    }
}
