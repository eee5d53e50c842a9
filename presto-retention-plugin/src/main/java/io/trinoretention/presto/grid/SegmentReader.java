package io.trinoretention.presto.grid;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.RowType;
import com.facebook.presto.common.type.Type;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.schema.SourceSchemaResolver;
import io.trinoretention.presto.reader.PrestoValues;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * Assigns ids to the values of the segment argument, a row whose fields are the segment columns.
 */
final class SegmentReader
        implements SegmentDictionary.ColumnValues
{
    private static final int ENTRY_BYTES = 64;

    private final List<Type> types;
    private final List<Map<Block, Integer>> ids = new ArrayList<>();
    private final List<List<Block>> values = new ArrayList<>();
    private final SegmentDictionary segments;
    private long retainedBytes;

    /**
     * @param segmentType empty for the short form, which has no segment argument
     */
    SegmentReader(Optional<Type> segmentType, ExecutionLimits limits)
    {
        segmentType.ifPresent(SegmentReader::checkSegmentType);
        types = segmentType.map(Type::getTypeParameters).orElse(List.of());
        for (Type fieldType : types) {
            ids.add(new TreeMap<>((left, right) -> fieldType.compareTo(left, 0, right, 0)));
            values.add(new ArrayList<>(Collections.singleton(null)));
        }
        segments = new SegmentDictionary(types.size(), this, limits.maxSegments());
    }

    int readSegment(Block fields)
    {
        return segments.getSegmentId(IntStream.range(0, types.size()).map(column -> getOrAssignId(column, fields, column)).toArray());
    }

    void writeSegment(int segment, BlockBuilder out)
    {
        BlockBuilder fields = out.beginBlockEntry();
        for (int column = 0; column < types.size(); column++) {
            Block value = values.get(column).get(segments.getValueId(segment, column));
            if (value == null) {
                fields.appendNull();
            }
            else {
                types.get(column).appendTo(value, 0, fields);
            }
        }
        out.closeEntry();
    }

    SegmentDictionary getDictionary()
    {
        return segments;
    }

    @Override
    public int compare(int column, int left, int right)
    {
        return types.get(column).compareTo(values.get(column).get(left), 0, values.get(column).get(right), 0);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return retainedBytes;
    }

    private static void checkSegmentType(Type type)
    {
        if (!(type instanceof RowType)) {
            throw invalidArgument("The segment must be a row, as in CAST(ROW(country) AS row(country varchar)), " +
                    "or ROW(CAST(NULL AS varchar)) for none, but is " + type.getDisplayName());
        }
        SourceSchemaResolver.checkOrderable("the segment", PrestoValues.toTypeName(type));
    }

    private int getOrAssignId(int column, Block block, int position)
    {
        if (block.isNull(position)) {
            return SegmentDictionary.NULL_VALUE_ID;
        }
        BlockBuilder copy = types.get(column).createBlockBuilder(null, 1);
        types.get(column).appendTo(block, position, copy);
        return ids.get(column).computeIfAbsent(copy.build(), value -> {
            values.get(column).add(value);
            retainedBytes += ENTRY_BYTES + value.getRetainedSizeInBytes();
            return values.get(column).size() - 1;
        });
    }
}
