package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.trino.spi.type.Type;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.time.EventTimes;
import io.trinoretention.core.time.ZoneOffsetCache;
import io.trinoretention.plugin.reader.IdReader;
import io.trinoretention.plugin.reader.TimeReader;
import io.trinoretention.plugin.reader.TrinoTypes;

import java.util.HashMap;
import java.util.Map;

import static io.trinoretention.plugin.error.RetentionErrorCode.toTrinoException;

/**
 * Reads the id or the time argument of a scalar function, and converts errors to Trino's. It runs once per row, so it avoids capturing lambdas.
 */
final class ScalarArgumentReader
{
    private IdReader idReader;
    private TimeReader timeReader;
    // The zone argument can differ from row to row
    private final Map<Slice, ZoneOffsetCache> zoneOffsetCaches = new HashMap<>();
    private Slice zone;
    private ZoneOffsetCache zoneOffsets;

    boolean readId(Type type, long id)
    {
        try {
            return getIdReader(type).read(id);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    boolean readId(Type type, double id)
    {
        try {
            return getIdReader(type).read(id);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    boolean readId(Type type, Object id)
    {
        try {
            return getIdReader(type).read(id);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    long getShard(long shardCount)
    {
        try {
            return idReader.getKey().getShard(shardCount);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    Slice getKey()
    {
        return TrinoTypes.toUuid(idReader.getKey().getHigh(), idReader.getKey().getLow());
    }

    long readSecond(Type type, long time)
    {
        try {
            return getTimeReader(type).read(time);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    long readSecond(Type type, Object time)
    {
        try {
            return getTimeReader(type).read(time);
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    Long readTimestamp(Type type, long time, Slice zoneName)
    {
        try {
            return toTimestamp(getTimeReader(type).read(time, getZoneOffsetCache(zoneName)));
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    Long readTimestamp(Type type, Object time, Slice zoneName)
    {
        try {
            return toTimestamp(getTimeReader(type).read(time, getZoneOffsetCache(zoneName)));
        }
        catch (RetentionException e) {
            throw toTrinoException(e);
        }
    }

    private static Long toTimestamp(long second)
    {
        return second == EventTimes.MISSING ? null : TrinoTypes.toTimestamp(second);
    }

    private IdReader getIdReader(Type type)
    {
        if (idReader == null) {
            idReader = new IdReader(type);
        }
        return idReader;
    }

    private TimeReader getTimeReader(Type type)
    {
        if (timeReader == null) {
            timeReader = new TimeReader(type);
        }
        return timeReader;
    }

    private ZoneOffsetCache getZoneOffsetCache(Slice zoneName)
    {
        if (!zoneName.equals(zone)) {
            zone = zoneName.copy();
            zoneOffsets = zoneOffsetCaches.computeIfAbsent(
                    zone,
                    name -> new ZoneOffsetCache(EventTimes.parseZone("The zone of retention_time", name.toStringUtf8())));
        }
        return zoneOffsets;
    }
}
