package io.trinoretention.core.store.plan;

import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.ledger.StoreDefinition;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * What follows from the ledger and the request alone, before the source is counted.
 */
public record RefreshScope(Ledger ledger, RefreshRequest request, Instant now)
{
    private static final int REBUILD_INTERVAL_DAYS = 7;

    public static long toUtcDay(Instant instant)
    {
        return LocalDate.ofInstant(instant, ZoneOffset.UTC).toEpochDay();
    }

    public long getToday()
    {
        return toUtcDay(now);
    }

    public long getExpiryDay()
    {
        return request.getExpiryDay(getToday());
    }

    /**
     * Returns the definition under which the store's entries were read.
     */
    public StoreDefinition getStoredDefinition()
    {
        return ledger.definition().or(request::releasedDefinition).orElse(request.definition());
    }

    /**
     * Whether every live partition is read again, and archived ones are counted.
     */
    public boolean isRebuild()
    {
        if (request.kind() == RefreshKind.ERASE) {
            return false;
        }
        boolean isOverdue = ledger.rebuiltAt().map(time -> getToday() - toUtcDay(time) >= REBUILD_INTERVAL_DAYS).orElse(true);
        boolean hasChanged = !getStoredDefinition().withOwner(request.definition().owner()).equals(request.definition());
        return request.kind() == RefreshKind.REBUILD || isOverdue || hasChanged || ledger.needsMigration();
    }

    /**
     * Returns the day from which partitions up to {@link #getExpiryDay} must be counted, or empty if none must. Later ones always are.
     */
    public OptionalLong findFirstExpiringDayToCount()
    {
        if (isRebuild()) {
            return OptionalLong.of(Ledger.NO_EXPIRY);
        }
        LongStream reloadedDays = request.reloads().stream().filter(range -> !range.isUndated()).mapToLong(ReloadRange::firstDay);
        return LongStream.concat(LongStream.of(ledger.expiryDay() + 1), reloadedDays)
                .filter(day -> day <= getExpiryDay())
                .min();
    }

    /**
     * Whether a partition has reached the age of {@code source_ttl}, so that rows of it may have expired already.
     */
    boolean hasReachedTtl(long partitionId)
    {
        return !PartitionIds.isUndated(partitionId) && PartitionIds.getDay(partitionId) < getExpiryDay();
    }

    boolean isExpiring(long partitionId)
    {
        return !PartitionIds.isUndated(partitionId) && PartitionIds.getDay(partitionId) <= getExpiryDay();
    }
}
