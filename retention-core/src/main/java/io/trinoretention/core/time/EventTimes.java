package io.trinoretention.core.time;

import io.trinoretention.core.SqlText;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * The rules for missing event times and for zone names.
 */
public final class EventTimes
{
    /**
     * The sentinel for a missing time. A row that has it is skipped.
     */
    public static final long MISSING = Long.MIN_VALUE;

    /**
     * The earliest time that is not missing.
     */
    public static final long MIN_SECOND = BucketUnit.DAY.getFirstSecond(LocalDate.of(1000, 1, 1).toEpochDay());

    private EventTimes() {}

    /**
     * Returns {@link #MISSING} if {@code second} is on 1969-12-31 or 1970-01-01, which applications write for a missing time,
     * or before the year 1000, which indicates a typing error. Otherwise returns {@code second}.
     */
    public static long normalizeMissing(long second)
    {
        if (second >= BucketUnit.SECONDS_PER_DAY) {
            return second;
        }
        return second >= -BucketUnit.SECONDS_PER_DAY || second < MIN_SECOND ? MISSING : second;
    }

    public static ZoneId parseZone(String argumentName, String name)
    {
        return findZone(name).orElseThrow(() -> invalidArgument("%s must be a zone such as 'UTC', 'Asia/Shanghai' or '+08:00', but is %s"
                .formatted(argumentName, SqlText.quoteValue(name))));
    }

    static Optional<ZoneId> findZone(String name)
    {
        String zoneName = name.strip();
        String zoneId = ZoneId.getAvailableZoneIds().stream()
                .filter(zoneName::equalsIgnoreCase)
                .findAny()
                .orElse(zoneName);
        try {
            return Optional.of(ZoneId.of(zoneId));
        }
        catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
