package io.trinoretention.plugin.tablefunction;

import com.carrotsearch.hppc.LongIntHashMap;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeOperators;
import io.trinoretention.core.scan.SegmentDictionary;

import java.util.ArrayList;
import java.util.List;

/**
 * Assigns sequential ids to the distinct values of one column. NULL has the id {@link SegmentDictionary#NULL_VALUE_ID}.
 */
final class ValueDictionary
{
    private static final int ENTRY_BYTES = 32;

    private final BlockComparator comparator;
    private final LongIntHashMap idsByHash = new LongIntHashMap();
    private final List<ValueBlock> values = new ArrayList<>();
    private long retainedBytes;

    ValueDictionary(Type type, TypeOperators operators)
    {
        this.comparator = new BlockComparator(type, operators);
        values.add(null);
    }

    int getOrAssignId(Block block, int position)
    {
        if (block.isNull(position)) {
            return SegmentDictionary.NULL_VALUE_ID;
        }
        long hash = comparator.computeHash(block, position);
        // hash collisions are resolved by linear probing
        for (int id = idsByHash.getOrDefault(hash, -1); id >= 0; id = idsByHash.getOrDefault(++hash, -1)) {
            if (comparator.compare(values.get(id), 0, block, position) == 0) {
                return id;
            }
        }
        ValueBlock value = block.getSingleValueBlock(position);
        idsByHash.put(hash, values.size());
        values.add(value);
        retainedBytes += ENTRY_BYTES + value.getRetainedSizeInBytes();
        return values.size() - 1;
    }

    void writeValue(int id, BlockBuilder out)
    {
        if (id == SegmentDictionary.NULL_VALUE_ID) {
            out.appendNull();
        }
        else {
            out.append(values.get(id), 0);
        }
    }

    int compare(int left, int right)
    {
        return comparator.compare(values.get(left), 0, values.get(right), 0);
    }

    long getRetainedSizeInBytes()
    {
        return retainedBytes;
    }
}
