package io.trinoretention.presto.reader;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.type.DateTimeEncoding;
import com.facebook.presto.common.type.DateType;
import com.facebook.presto.common.type.TimeZoneKey;
import com.facebook.presto.common.type.TimestampType;
import com.facebook.presto.common.type.TimestampWithTimeZoneType;
import com.facebook.presto.common.type.Type;
import io.airlift.slice.Slice;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.EventTimes;
import io.trinoretention.core.time.TimeParser;
import io.trinoretention.core.time.ZoneOffsetCache;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.lang.Math.floorDiv;

/**
 * Converts the times of one Presto type to wall-clock seconds, or {@link EventTimes#MISSING}. Not thread safe.
 */
public final class TimeReader
{
    private final Type type;
    private final TimeParser parser = new TimeParser();
    private final Map<TimeZoneKey, ZoneOffsetCache> zoneOffsetCaches = new HashMap<>();
    private Slice parsedText;
    private long parsedSecond;

    public TimeReader(Type type)
    {
        PrestoValues.toTypeName(type).checkTimeType();
        if (type instanceof TimestampType) {
            // with legacy_timestamp it is an instant in the session's zone, which an aggregate cannot see
            throw invalidArgument("event_time cannot be a timestamp without a zone on PrestoDB, where its day can depend on the session. " +
                    "Write CAST(x AS date) or CAST(x AS varchar) for the time as your session shows it, or x AT TIME ZONE 'UTC' for a table that stores UTC");
        }
        this.type = type;
    }

    public long read(Block block, int position)
    {
        if (type instanceof DateType) {
            return EventTimes.normalizeMissing(BucketUnit.DAY.getFirstSecond(type.getLong(block, position)));
        }
        if (type instanceof TimestampWithTimeZoneType) {
            long packed = type.getLong(block, position);
            TimeZoneKey zoneKey = DateTimeEncoding.unpackZoneKey(packed);
            ZoneOffsetCache zoneOffsets = zoneOffsetCaches.computeIfAbsent(zoneKey, key -> new ZoneOffsetCache(ZoneId.of(key.getId())));
            long utcSecond = floorDiv(DateTimeEncoding.unpackMillisUtc(packed), 1000);
            return EventTimes.normalizeMissing(zoneOffsets.toLocalSecond(utcSecond));
        }
        // a partition's key is the same for a whole page
        Slice text = type.getSlice(block, position);
        if (!text.equals(parsedText)) {
            parsedSecond = parser.parse(PrestoValues.getByteArray(text), PrestoValues.getByteArrayOffset(text), text.length());
            parsedText = text;
        }
        return parsedSecond;
    }
}
