package io.trinoretention.plugin.store;

import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ConnectorSession;
import io.trino.testing.TestingConnectorSession;
import org.junit.jupiter.api.Test;

import java.time.Instant;

import static io.trino.spi.StandardErrorCode.TRANSACTION_CONFLICT;
import static io.trino.testing.assertions.TrinoExceptionAssert.assertTrinoExceptionThrownBy;

final class TestStoreWriteLocks
{
    private static final CatalogSchemaTableName STORE = new CatalogSchemaTableName("iceberg", "shop", "store");

    @Test
    void testOverlappingQueryIsRefused()
    {
        StoreWriteLocks locks = new StoreWriteLocks();
        ConnectorSession holder = beginQuery(locks, Instant.EPOCH);
        ConnectorSession overlapping = beginQuery(locks, Instant.EPOCH);
        locks.lockStore(holder, STORE);
        locks.lockStore(holder, STORE);
        locks.lockStore(overlapping, new CatalogSchemaTableName("iceberg", "shop", "other_store"));
        assertLockedBy(locks, overlapping, holder);

        // it may have loaded the store before the holder's commit
        locks.endQuery(holder);
        assertLockedBy(locks, overlapping, holder);

        ConnectorSession next = beginQuery(locks, Instant.now());
        locks.lockStore(next, STORE);
        assertLockedBy(locks, beginQuery(locks, Instant.now()), next);
    }

    @Test
    void testEndedQueryTakesNoLock()
    {
        StoreWriteLocks locks = new StoreWriteLocks();
        ConnectorSession cancelled = beginQuery(locks, Instant.EPOCH);
        locks.endQuery(cancelled);
        locks.lockStore(cancelled, STORE);

        ConnectorSession next = beginQuery(locks, Instant.EPOCH);
        locks.lockStore(next, STORE);
        assertLockedBy(locks, beginQuery(locks, Instant.EPOCH), next);
    }

    private static ConnectorSession beginQuery(StoreWriteLocks locks, Instant start)
    {
        ConnectorSession session = TestingConnectorSession.builder().setStart(start).build();
        locks.beginQuery(session);
        return session;
    }

    private static void assertLockedBy(StoreWriteLocks locks, ConnectorSession session, ConnectorSession holder)
    {
        assertTrinoExceptionThrownBy(() -> locks.lockStore(session, STORE))
                .hasErrorCode(TRANSACTION_CONFLICT)
                .hasMessageContaining("is locked by query " + holder.getQueryId());
    }
}
