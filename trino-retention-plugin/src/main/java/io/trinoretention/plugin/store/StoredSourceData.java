package io.trinoretention.plugin.store;

import io.trinoretention.core.store.StoredViews;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.storeschema.RowKind;
import io.trinoretention.plugin.storeschema.StoreSchema;
import io.trinoretention.plugin.view.EventData;
import io.trinoretention.plugin.view.SourceData;

import java.util.List;
import java.util.Optional;

/**
 * Reads a store of layout version 2. Every query fails if rows of the kind that it reads are missing or doubled.
 */
record StoredSourceData(ResolvedSource source, StoreTable store)
        implements SourceData
{
    @Override
    public boolean isStored()
    {
        return true;
    }

    @Override
    public Sql selectActivity()
    {
        return selectRows(Sql.of("shard, starts AS start_activity, returns AS return_activity, amounts"), RowKind.ACTIVITY.getSqlName());
    }

    @Override
    public Optional<Sql> selectStoredResult(String viewName)
    {
        if (!StoredViews.NAMES.contains(viewName)) {
            return Optional.empty();
        }
        List<Sql> columns = source.getDeclaration().getStoredViewSpec(viewName).getResultColumns().stream()
                .map(column -> Sql.identifier(column.name()))
                .toList();
        return Optional.of(selectRows(Sql.join(", ", columns), viewName));
    }

    @Override
    public Sql selectNewestDay()
    {
        return store.selectIfIntact(Sql.of("max(newest_day)"), List.of(RowKind.LEDGER.getSqlName()));
    }

    @Override
    public Sql selectLedger()
    {
        return store.selectIfIntact(Sql.of("arbitrary(ledger)"), List.of(RowKind.LEDGER.getSqlName()));
    }

    @Override
    public Sql selectUserIds()
    {
        return Sql.template(
                        """
                        SELECT ${user_id} AS user_id
                        FROM (
                            ${lists})
                        CROSS JOIN UNNEST(retention_stored_ids(user_ids)) AS ids (id)
                        """)
                .bind("user_id", RawIds.decode(Sql.of("id"), source.getIdKind()))
                .bind("lists", selectRows(StoreSchema.USER_IDS.toSql(), RowKind.IDS.getSqlName()))
                .build();
    }

    @Override
    public Optional<EventData> findStoredEventData()
    {
        return Optional.of(new StoredEventData(source, store));
    }

    @Override
    public Optional<String> findMismatchMessage()
    {
        return store.findMismatchMessage(DeclarationChange.NONE);
    }

    Sql selectRows(Sql columns, String kind)
    {
        return Sql.template(
                        """
                        SELECT ${columns}${segments}
                        FROM ${store}
                        WHERE kind = ${kind} AND (
                            ${is_intact})
                        """)
                .bind("columns", columns)
                .bind("segments", store.selectSegments())
                .bind("store", store.getName())
                .bind("kind", Sql.quoteLiteral(kind))
                .bind("is_intact", store.selectIfIntact(Sql.TRUE, List.of(kind)))
                .build();
    }
}
