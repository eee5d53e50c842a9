package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * The last runs that wrote the store.
 */
public final class RefreshesView
        implements DataView
{
    private static final List<ViewColumn> COLUMNS = List.of(
            new ViewColumn("refreshed_at", TIMESTAMP_TZ_MILLIS, "When the run started"),
            new ViewColumn("user_name", VARCHAR, "Who ran it"),
            new ViewColumn("kind", VARCHAR, "first_load, refresh, rebuild, reload, erase or migration"),
            new ViewColumn("partitions_read", BIGINT, "The partitions whose rows it read from the source"),
            new ViewColumn("rows_added", BIGINT, "The rows by which partitions grew"),
            new ViewColumn("rows_removed", BIGINT, "The rows by which partitions shrank"),
            new ViewColumn("partitions_archived", BIGINT, "The partitions that it archived"),
            new ViewColumn("users_erased", BIGINT, "The users whom it found and erased"));

    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        return LedgerQueries.unnest("The last 400 runs that wrote the store", "retention_refreshes", COLUMNS, LedgerQueries.selectStoredLedger(data));
    }
}
