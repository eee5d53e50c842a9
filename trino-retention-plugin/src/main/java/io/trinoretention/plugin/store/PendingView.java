package io.trinoretention.plugin.store;

import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.view.ViewColumn;
import io.trinoretention.plugin.view.ViewQuery;

import java.util.ArrayList;
import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * What the next refresh would do with each partition that differs between the store and the source.
 */
public final class PendingView
{
    private PendingView() {}

    public static ViewQuery createQuery(StoreContext context)
    {
        ResolvedSource source = context.source();
        StoreTable store = context.requireStore(DeclarationChange.COLUMNS);
        Sql request = Sql.literal(context.createRequest(RefreshKind.REFRESH).serialize());
        Sql input = Sql.template(
                        """
                        SELECT pending.*
                        FROM (
                            SELECT retention_pending((
                                ${ledger}), ${request}, groups) AS changes
                            FROM (
                                ${groups}))
                        CROSS JOIN UNNEST(changes) AS pending (day, table_flag, stored_rows, source_rows, action)
                        """)
                .bind("ledger", new StoreInputBuilder(source, store).selectLedger(true))
                .bind("request", request)
                .bind("groups", new SourceScanBuilder(source).selectGroups(Ledger.NO_EXPIRY, Sql.NULL, request))
                .build();

        List<ViewColumn> columns = new ArrayList<>(List.of(
                new ViewColumn("day", DATE, "The partition's day, or NULL for rows that have none"),
                new ViewColumn("stored_rows", BIGINT, "Its rows in the store, or NULL for imported history"),
                new ViewColumn("source_rows", BIGINT, "Its rows in the source"),
                new ViewColumn("action", VARCHAR, "What the next refresh would do")));
        if (source.hasColumn(SourceProperty.TABLE_FLAG)) {
            columns.add(new ViewColumn("table_flag", BOOLEAN, "The partition's table"));
        }
        return new ViewQuery("What the next refresh would do, for each partition that differs", columns, input);
    }
}
