package io.trinoretention.core.store.ledger;

import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

import static java.util.Objects.requireNonNull;

/**
 * The part of a declaration that decides what a store's entries mean.
 *
 * @param owner the catalog and schema of the declaration, as SQL
 * @param source the table or view, as SQL
 * @param partitioning identifies the columns that give a row's partition
 * @param columns the column or setting for each property that history cannot follow, such as {@code user_id}
 * @param segmentTypes the base type of each segment, by name
 */
public record StoreDefinition(String owner, String source, String partitioning, Map<String, String> columns, Map<String, String> segmentTypes, boolean keepsIds)
{
    public StoreDefinition
    {
        requireNonNull(owner, "owner is null");
        requireNonNull(source, "source is null");
        requireNonNull(partitioning, "partitioning is null");
        columns = Collections.unmodifiableMap(new TreeMap<>(columns));
        segmentTypes = Collections.unmodifiableMap(new TreeMap<>(segmentTypes));
    }

    public static StoreDefinition read(ByteReader reader)
    {
        return new StoreDefinition(reader.readText(), reader.readText(), reader.readText(), readMap(reader), readMap(reader), reader.readBoolean());
    }

    public ByteWriter writeTo(ByteWriter writer)
    {
        writer.writeText(owner).writeText(source).writeText(partitioning);
        writeMap(columns, writer);
        writeMap(segmentTypes, writer);
        return writer.writeBoolean(keepsIds);
    }

    public StoreDefinition withOwner(String newOwner)
    {
        return new StoreDefinition(newOwner, source, partitioning, columns, segmentTypes, keepsIds);
    }

    private static Map<String, String> readMap(ByteReader reader)
    {
        Map<String, String> map = new HashMap<>();
        reader.readList(item -> Map.entry(item.readText(), item.readText())).forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return map;
    }

    private static void writeMap(Map<String, String> map, ByteWriter writer)
    {
        writer.writeList(map.entrySet(), entry -> writer.writeText(entry.getKey()).writeText(entry.getValue()));
    }
}
