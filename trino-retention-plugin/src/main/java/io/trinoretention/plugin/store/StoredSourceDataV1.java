package io.trinoretention.plugin.store;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.view.SourceData;

import java.util.Optional;

/**
 * Reads a store of release 0.2.0 until its first refresh. Its stored results are not used, since they have that release's {@code kept_amount}.
 */
record StoredSourceDataV1(ResolvedSource source, StoreTable store)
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
        return Sql.template(
                        """
                        SELECT shard, start_activity, return_activity, amounts${segments}
                        FROM ${store}
                        WHERE kind = 'activity' AND (
                            ${is_intact})
                        """)
                .bind("segments", store.selectSegments())
                .bind("store", store.getName())
                .bind("is_intact", selectIfIntact(Sql.TRUE))
                .build();
    }

    @Override
    public Optional<Sql> selectStoredResult(String viewName)
    {
        return Optional.empty();
    }

    @Override
    public Sql selectNewestDay()
    {
        return selectIfIntact(Sql.of("max(newest_day)"));
    }

    @Override
    public Sql selectLedger()
    {
        return selectIfIntact(Sql.of("arbitrary(ledger)"));
    }

    @Override
    public Sql selectUserIds()
    {
        return Sql.template("SELECT user_id FROM ${store} WHERE kind = 'id'").bind("store", store.getName()).build();
    }

    @Override
    public Optional<String> findMismatchMessage()
    {
        return store.findMismatchMessage(DeclarationChange.NONE);
    }

    // That layout counted no rows, so only a missing or doubled ledger shows damage
    private Sql selectIfIntact(Sql aggregate)
    {
        return Sql.template(
                        """
                        SELECT if(
                            count(*) = 1,
                            ${aggregate},
                            fail(format('The store is damaged: it has %s ledger rows (expected 1). ', count(*)) || ${way_back}))
                        FROM ${store}
                        WHERE kind = 'ledger'
                        """)
                .bind("aggregate", aggregate)
                .bind("way_back", Sql.quoteLiteral(store.describeRestore()))
                .bind("store", store.getName())
                .build();
    }
}
