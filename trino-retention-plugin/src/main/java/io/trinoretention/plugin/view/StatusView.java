package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;

/**
 * One row that says how fresh the views are.
 */
public final class StatusView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        List<ViewColumn> columns = List.of(
                new ViewColumn("has_store", BOOLEAN, "Whether the views read a store", Sql.literal(data.isStored())),
                new ViewColumn("newest_day", DATE, "The day of the newest event that is not in the future"),
                new ViewColumn("refreshed_at", TIMESTAMP_TZ_MILLIS, "When the store was last refreshed, or NULL without a store"),
                new ViewColumn("rebuilt_at", TIMESTAMP_TZ_MILLIS, "When every live partition was last read, or NULL without a store"),
                new ViewColumn("archived_through", DATE, "The day of the newest archived partition, or NULL"),
                new ViewColumn("events_since", DATE, "The first day with event names, or NULL", selectEventsSince(source, data)));
        Sql input = Sql.template(
                        """
                        SELECT *, (
                            ${newest_day}) AS newest_day
                        FROM UNNEST(retention_status((
                            ${ledger}))) AS status (refreshed_at, rebuilt_at, archived_through)
                        """)
                .bind("newest_day", data.selectNewestDay())
                .bind("ledger", LedgerQueries.selectStoredLedger(data))
                .build();
        return new ViewQuery("How fresh the views are, in one row", columns, input);
    }

    private static Sql selectEventsSince(ResolvedSource source, SourceData data)
    {
        if (!source.hasColumn(SourceProperty.EVENT_NAME)) {
            return Sql.cast(Sql.NULL, DATE);
        }
        return Sql.template("(SELECT min(first_day) FROM (\n    ${statistics}))")
                .bind("statistics", EventData.of(source, data).selectStatistics())
                .build();
    }
}
