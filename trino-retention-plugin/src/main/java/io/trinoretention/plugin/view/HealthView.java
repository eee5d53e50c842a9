package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;

/**
 * The row counts of each partition day.
 */
public final class HealthView
        implements DataView
{
    private static final List<ViewColumn> COLUMNS = List.of(
            new ViewColumn("day", DATE, "The partition's day, or NULL for rows that have none"),
            new ViewColumn("events", BIGINT, "Its rows, expired ones too. 0 is a gap, and NULL is imported history"),
            new ViewColumn("skipped_events", BIGINT, "Those of them that have no user or no time"),
            new ViewColumn("is_expired", BOOLEAN, "Whether it is archived, so that the store no longer follows the source"),
            new ViewColumn("refreshed_at", TIMESTAMP_TZ_MILLIS, "When the store was last refreshed, or NULL without a store"),
            new ViewColumn("rebuilt_at", TIMESTAMP_TZ_MILLIS, "When every live partition was last read, or NULL without a store"));

    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        return LedgerQueries.unnest("What has arrived: a row for each partition day, empty ones too", "retention_health", COLUMNS, data.selectLedger());
    }
}
