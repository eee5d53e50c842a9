package io.trinoretention.plugin.store;

import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.view.ViewQuery;

import static io.trinoretention.core.RetentionException.invalidDeclaration;

/**
 * The views whose rows are a store's next content.
 */
public final class RefreshViews
{
    private RefreshViews() {}

    public static ViewQuery createFirstLoad(StoreContext context)
    {
        ResolvedSource source = context.source();
        if (context.store().isPresent()) {
            throw invalidDeclaration("The store %s exists, and a first load would lose its history. Read %s instead"
                    .formatted(Sql.formatTableName(source.getDeclaration().getStore().orElseThrow()), source.formatViewName("refresh")));
        }
        return createQuery(context, RefreshKind.FIRST_LOAD, "The content of a new store");
    }

    public static ViewQuery createRefresh(StoreContext context)
    {
        context.requireStore(DeclarationChange.OPTIONS);
        return createQuery(context, RefreshKind.REFRESH, "The store's next content, for which only what has changed is read");
    }

    public static ViewQuery createRebuild(StoreContext context)
    {
        context.requireStore(DeclarationChange.COLUMNS);
        return createQuery(context, RefreshKind.REBUILD, "The store's next content, for which every live partition is read");
    }

    public static ViewQuery createReload(StoreContext context)
    {
        context.requireStore(DeclarationChange.COLUMNS);
        return createQuery(context, RefreshKind.RELOAD, "The store's next content, in which the partitions of the session property reload are the source's");
    }

    public static ViewQuery createErase(StoreContext context)
    {
        context.requireStore(DeclarationChange.OPTIONS);
        return createQuery(context, RefreshKind.ERASE, "The store's content without the users of the session property erase");
    }

    private static ViewQuery createQuery(StoreContext context, RefreshKind kind, String comment)
    {
        return new RefreshQueryBuilder(context.source(), context.store(), context.createRequest(kind), context.session().getStart()).createQuery(comment);
    }
}
