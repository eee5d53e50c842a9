package io.trinoretention.plugin.tablefunction;

import com.google.common.collect.Lists;
import io.trinoretention.plugin.storeschema.RowSchema;
import io.trinoretention.plugin.storeschema.StoreColumn;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

/**
 * Writes rows of a {@link RowSchema}, of which each fills only some columns.
 */
final class SchemaRowWriter
{
    private final RowSchema schema;
    private final List<Integer> segmentChannels;

    SchemaRowWriter(RowSchema schema, int segmentCount)
    {
        this.schema = requireNonNull(schema, "schema is null");
        this.segmentChannels = IntStream.range(0, segmentCount).mapToObj(index -> schema.columns().size() + index).toList();
    }

    /**
     * Makes {@code rows} take a value for each of {@code columns}, with the segment before that at {@code segmentIndex}.
     */
    PageRowWriter selectColumns(PageRowWriter rows, List<StoreColumn> columns, int segmentIndex)
    {
        List<Integer> channels = new ArrayList<>(Lists.transform(columns, schema::getChannel));
        channels.addAll(segmentIndex, segmentChannels);
        return rows.selectChannels(channels);
    }

    /**
     * Writes a row. A value is a {@code String}, {@code byte[]}, {@code Boolean} or {@code Long}, and a column without one is NULL.
     */
    void writeRow(PageRowWriter rows, int segment, Map<StoreColumn, Object> values)
    {
        selectColumns(rows, List.copyOf(values.keySet()), 0).writeSegment(segment);
        for (Object value : values.values()) {
            switch (value) {
                case String text -> rows.writeBytes(text.getBytes(UTF_8));
                case byte[] bytes -> rows.writeBytes(bytes);
                case Boolean flag -> rows.writeBoolean(flag);
                case Long number -> rows.writeLong(number);
                default -> throw new IllegalArgumentException("Unsupported value: " + value);
            }
        }
        rows.endRow();
    }
}
