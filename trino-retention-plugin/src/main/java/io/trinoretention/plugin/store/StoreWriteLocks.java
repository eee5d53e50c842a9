package io.trinoretention.plugin.store;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ConnectorSession;
import io.trinoretention.plugin.sql.Sql;

import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;

/**
 * Lets one query at a time on this coordinator compute the next content of a store. On Glue and REST catalogs, {@code CREATE OR REPLACE}
 * has no conflict check, so the slower of two overlapping runs would undo an erasure or a reload.
 */
public final class StoreWriteLocks
{
    private static final Set<String> LOCKING_VIEW_NAMES = Set.of("refresh", "rebuild", "reload", "erase");

    private record Release(String queryId, Instant time) {}

    private final Set<String> runningQueryIds = new HashSet<>();
    private final Map<CatalogSchemaTableName, String> holderQueryIds = new HashMap<>();
    private final Map<CatalogSchemaTableName, Release> lastReleases = new HashMap<>();

    public synchronized void beginQuery(ConnectorSession session)
    {
        runningQueryIds.add(session.getQueryId());
    }

    /**
     * Locks the store until the query ends, if {@code viewName} is a view of its next content. Fails if another query overlaps this one.
     */
    public void lockForView(StoreContext context, String viewName)
    {
        if (LOCKING_VIEW_NAMES.contains(viewName)) {
            lockStore(context.session(), context.source().getDeclaration().getStore().orElseThrow());
        }
    }

    public synchronized void endQuery(ConnectorSession session)
    {
        String queryId = session.getQueryId();
        runningQueryIds.remove(queryId);
        holderQueryIds.forEach((store, holderQueryId) -> {
            if (holderQueryId.equals(queryId)) {
                lastReleases.put(store, new Release(queryId, Instant.now()));
            }
        });
        holderQueryIds.values().removeIf(queryId::equals);
    }

    synchronized void lockStore(ConnectorSession session, CatalogSchemaTableName store)
    {
        String queryId = session.getQueryId();
        // a query that was cancelled during analysis has already ended, and would never release the lock
        if (!runningQueryIds.contains(queryId)) {
            return;
        }
        // Trino loads the table to replace before it resolves the view, so a query that started before the release can have a stale snapshot
        Release release = lastReleases.get(store);
        if (release != null && session.getStart().isBefore(release.time())) {
            throw createConflictException(store, release.queryId());
        }
        String holderQueryId = holderQueryIds.computeIfAbsent(store, _ -> queryId);
        if (!holderQueryId.equals(queryId)) {
            throw createConflictException(store, holderQueryId);
        }
    }

    private static TrinoException createConflictException(CatalogSchemaTableName store, String otherQueryId)
    {
        return new TrinoException(TRANSACTION_CONFLICT, "The store %s is locked by query %s. Nothing was changed. Run this again when that query has ended"
                .formatted(Sql.formatTableName(store), otherQueryId));
    }
}
