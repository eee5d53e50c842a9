package io.trinoretention.plugin.reader;

import io.airlift.slice.Slice;
import io.trino.spi.block.Fixed12Block;
import io.trino.spi.block.IntArrayBlock;
import io.trino.spi.block.LongArrayBlock;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.block.VariableWidthBlock;
import io.trino.spi.type.DateTimeEncoding;
import io.trino.spi.type.DateType;
import io.trino.spi.type.LongTimestamp;
import io.trino.spi.type.LongTimestampWithTimeZone;
import io.trino.spi.type.TimeZoneKey;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trino.spi.type.Type;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.EventTimes;
import io.trinoretention.core.time.TimeParser;
import io.trinoretention.core.time.ZoneOffsetCache;

import java.util.Arrays;

import static io.trino.spi.type.DateTimeEncoding.unpackMillisUtc;
import static io.trino.spi.type.Timestamps.MICROSECONDS_PER_SECOND;
import static io.trino.spi.type.Timestamps.MILLISECONDS_PER_SECOND;
import static java.lang.Math.floorDiv;

/**
 * Converts the times of one Trino type to wall-clock seconds, or {@link EventTimes#MISSING}. Not thread safe.
 */
public final class TimeReader
{
    // The low bits of a packed timestamp with time zone
    private static final int ZONE_KEY_MASK = 0xFFF;

    private enum Encoding
    {
        DATE, TIMESTAMP, ZONED_TIMESTAMP, TEXT
    }

    private final Encoding encoding;
    private final TimeParser parser = new TimeParser();
    private ZoneOffsetCache[] zoneOffsetCaches = {};

    private ValueBlock parsedBlock;
    private int parsedPosition;
    private long parsedSecond;

    public TimeReader(Type type)
    {
        TrinoTypes.toTypeName(type).checkTimeType();
        this.encoding = switch (type) {
            case DateType _ -> Encoding.DATE;
            case TimestampType _ -> Encoding.TIMESTAMP;
            case TimestampWithTimeZoneType _ -> Encoding.ZONED_TIMESTAMP;
            default -> Encoding.TEXT;
        };
    }

    /**
     * Reads a time that is not NULL.
     */
    public long read(ValueBlock block, int position)
    {
        return switch (encoding) {
            case DATE -> read(((IntArrayBlock) block).getInt(position));
            case TIMESTAMP, ZONED_TIMESTAMP -> read(getShortTimestamp(block, position));
            case TEXT -> parseText((VariableWidthBlock) block, position);
        };
    }

    // The other overloads take a time in the stack representation that Trino passes to a scalar function

    public long read(long time)
    {
        return EventTimes.normalizeMissing(switch (encoding) {
            case DATE -> BucketUnit.DAY.getFirstSecond(time);
            case TIMESTAMP -> floorDiv(time, MICROSECONDS_PER_SECOND);
            case ZONED_TIMESTAMP -> getZoneOffsetCache((short) (time & ZONE_KEY_MASK)).toLocalSecond(unpackUtcSecond(time));
            case TEXT -> throw new IllegalStateException("A time with TEXT encoding cannot be read from a long");
        });
    }

    public long read(Object time)
    {
        return time instanceof Slice text ? parser.parse(text.byteArray(), text.byteArrayOffset(), text.length()) : read(toShortTimestamp(time));
    }

    /**
     * Returns the wall-clock second in the zone of {@code zoneOffsets}. A time without a zone is UTC, and a date is not converted.
     */
    public long read(long time, ZoneOffsetCache zoneOffsets)
    {
        long localSecond = read(time);
        if (localSecond == EventTimes.MISSING || encoding == Encoding.DATE) {
            return localSecond;
        }
        long utcSecond = encoding == Encoding.TIMESTAMP ? localSecond : unpackUtcSecond(time);
        return EventTimes.normalizeMissing(zoneOffsets.toLocalSecond(utcSecond));
    }

    public long read(Object time, ZoneOffsetCache zoneOffsets)
    {
        if (time instanceof Slice text) {
            return parser.parse(text.byteArray(), text.byteArrayOffset(), text.length(), zoneOffsets);
        }
        return read(toShortTimestamp(time), zoneOffsets);
    }

    private static long getShortTimestamp(ValueBlock block, int position)
    {
        // the first field of a long timestamp has the encoding of a short timestamp
        return block instanceof LongArrayBlock longs ? longs.getLong(position) : ((Fixed12Block) block).getFixed12First(position);
    }

    private static long toShortTimestamp(Object time)
    {
        if (time instanceof LongTimestampWithTimeZone zoned) {
            return DateTimeEncoding.packDateTimeWithZone(zoned.getEpochMillis(), zoned.getTimeZoneKey());
        }
        return ((LongTimestamp) time).getEpochMicros();
    }

    private static long unpackUtcSecond(long packed)
    {
        return floorDiv(unpackMillisUtc(packed), MILLISECONDS_PER_SECOND);
    }

    private ZoneOffsetCache getZoneOffsetCache(short zoneKey)
    {
        if (zoneKey >= zoneOffsetCaches.length) {
            zoneOffsetCaches = Arrays.copyOf(zoneOffsetCaches, zoneKey + 1);
        }
        if (zoneOffsetCaches[zoneKey] == null) {
            zoneOffsetCaches[zoneKey] = new ZoneOffsetCache(TimeZoneKey.getTimeZoneKey(zoneKey).getZoneId());
        }
        return zoneOffsetCaches[zoneKey];
    }

    @SuppressWarnings("ReferenceEquality")
    private long parseText(VariableWidthBlock times, int position)
    {
        // a partition's key is the same position of the same block for a whole page
        if (times != parsedBlock || position != parsedPosition) {
            Slice raw = times.getRawSlice();
            parsedSecond = parser.parse(raw.byteArray(), raw.byteArrayOffset() + times.getRawSliceOffset(position), times.getSliceLength(position));
            parsedBlock = times;
            parsedPosition = position;
        }
        return parsedSecond;
    }
}
