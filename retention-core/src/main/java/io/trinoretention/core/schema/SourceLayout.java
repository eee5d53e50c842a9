package io.trinoretention.core.schema;

import java.util.List;
import java.util.Map;

/**
 * The positions of a source's columns.
 */
public record SourceLayout(Map<SourceColumn, Integer> columns, List<Integer> segments)
{
    public SourceLayout
    {
        columns = Map.copyOf(columns);
        segments = List.copyOf(segments);
    }

    public boolean hasColumn(SourceColumn column)
    {
        return columns.containsKey(column);
    }

    public int getPosition(SourceColumn column)
    {
        return columns.get(column);
    }
}
