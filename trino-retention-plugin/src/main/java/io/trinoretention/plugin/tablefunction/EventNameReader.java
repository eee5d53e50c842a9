package io.trinoretention.plugin.tablefunction;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trinoretention.core.scan.NamedEventCollector;

import java.util.HashMap;
import java.util.Map;

import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.util.Objects.requireNonNull;

/**
 * Resolves the column {@code event_name}, and caches the usage of each name, so that a row does not decode a string.
 */
final class EventNameReader
{
    // Together these bound the cache to about a megabyte
    private static final int MAX_CACHED_NAMES = 4096;
    private static final int MAX_CACHED_NAME_BYTES = 200;

    private final NamedEventCollector collector;
    private final Map<Slice, NamedEventCollector.NameUsage> cache = new HashMap<>();

    EventNameReader(NamedEventCollector collector)
    {
        this.collector = requireNonNull(collector, "collector is null");
    }

    /**
     * @param names null if the call does not read the column
     */
    NamedEventCollector.NameUsage readUsage(Block names, int position)
    {
        if (names == null || names.isNull(position)) {
            return collector.resolveName(null);
        }
        // varchar and char have the same block
        Slice name = VARCHAR.getSlice(names, position);
        NamedEventCollector.NameUsage usage = cache.get(name);
        if (usage == null) {
            usage = collector.resolveName(name.toStringUtf8());
            if (cache.size() < MAX_CACHED_NAMES && name.length() <= MAX_CACHED_NAME_BYTES) {
                cache.put(name.copy(), usage);
            }
        }
        return usage;
    }
}
