package io.trinoretention.core.time;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/**
 * Determines the last observed day and which days are complete. With hourly periods, "day" means hour.
 *
 * @param wholeDaysIn for a source that is loaded in whole days, the zone in which they end
 */
public record CutoffPolicy(BucketUnit unit, Optional<LocalDate> asOf, Optional<ZoneId> wholeDaysIn)
{
    private static final ZoneOffset EARLIEST_ZONE = ZoneOffset.ofHours(14);
    private static final ZoneOffset LATEST_ZONE = ZoneOffset.ofHours(-12);
    // A day that has ended in some zone is at most three before the newest day that has begun
    private static final int NEWEST_DAY_COUNT = 4;

    /**
     * Returns the few of {@code eventDays} from which every policy with days as its unit computes the same bounds as from all of them.
     */
    public static List<Long> selectNewestDays(Collection<Long> eventDays, ZonedDateTime now)
    {
        long presentDay = now.withZoneSameInstant(EARLIEST_ZONE).toLocalDate().toEpochDay();
        NavigableSet<Long> days = new TreeSet<>(eventDays);
        // one future day shows that a source without past events is not empty
        return Stream.concat(Stream.ofNullable(days.higher(presentDay)), days.headSet(presentDay, true).descendingSet().stream().limit(NEWEST_DAY_COUNT))
                .toList();
    }

    public CutoffPolicy
    {
        requireNonNull(unit, "unit is null");
        requireNonNull(asOf, "asOf is null");
        requireNonNull(wholeDaysIn, "wholeDaysIn is null");
    }

    /**
     * Returns the last second of the latest day that has begun in any zone.
     */
    public long getPresentSecond(ZonedDateTime now)
    {
        return unit.getLastSecond(getCurrentBucket(EARLIEST_ZONE, now));
    }

    /**
     * Returns the last second of the latest day that has ended in {@code wholeDaysIn}.
     */
    public OptionalLong getEndOfWholeDays(ZonedDateTime now)
    {
        return wholeDaysIn.stream()
                .mapToLong(zone -> unit.getLastSecond(getCurrentBucket(zone, now) - 1))
                .findAny();
    }

    /**
     * Returns the upper bound of counted event times, regardless of the data.
     */
    public long getLimitSecond(ZonedDateTime now)
    {
        long asOfSecond = asOf.map(day -> BucketUnit.DAY.getLastSecond(day.toEpochDay())).orElse(Long.MAX_VALUE);
        return Math.min(getPresentSecond(now), asOfSecond);
    }

    /**
     * Computes the observation bounds for an input with {@code maxEventTimes}.
     *
     * @param now the start of the query, in the session's zone
     */
    public ObservationBounds computeBounds(MaxEventTimes maxEventTimes, ZonedDateTime now)
    {
        long maxBucket = unit.toBucket(maxEventTimes.eventSecond());
        long lastSecond = asOf.isPresent() ? getLimitSecond(now) : unit.getLastSecond(maxBucket);
        long firstOpenBucket;
        if (wholeDaysIn.isPresent()) {
            firstOpenBucket = unit.toBucket(Math.min(maxEventTimes.endedReturnSecond(), lastSecond)) + 1;
        }
        else if (asOf.isPresent()) {
            long lastObservedBucket = Math.min(unit.toBucket(lastSecond), maxBucket);
            firstOpenBucket = Math.min(lastObservedBucket + 1, getCurrentBucket(now.getZone(), now));
        }
        else {
            firstOpenBucket = Math.min(maxBucket, getCurrentBucket(LATEST_ZONE, now));
        }
        return new ObservationBounds(lastSecond, unit.getFirstSecond(firstOpenBucket));
    }

    /**
     * Applies the rules to data that has events on every day through {@code lastSecond}.
     */
    public ObservationBounds computeBoundsIfLoaded(long lastSecond, ZonedDateTime now)
    {
        long endedReturnSecond = Math.min(lastSecond, getEndOfWholeDays(now).orElse(lastSecond));
        return computeBounds(new MaxEventTimes(lastSecond, endedReturnSecond, true), now);
    }

    private long getCurrentBucket(ZoneId zone, ZonedDateTime now)
    {
        return unit.toBucket(now.withZoneSameInstant(zone).toLocalDateTime().toEpochSecond(ZoneOffset.UTC));
    }
}
