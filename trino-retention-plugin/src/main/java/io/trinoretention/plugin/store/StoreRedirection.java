package io.trinoretention.plugin.store;

import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.SchemaTableName;

/**
 * In a declared source, the table name {@code store} redirects to its store, and a name such as {@code store$snapshots} to that metadata table.
 * So a job can read the store's table properties without a round trip for its name.
 */
public final class StoreRedirection
{
    private static final String TABLE_NAME = "store";

    private StoreRedirection() {}

    public static boolean isRedirected(String tableName)
    {
        return tableName.equals(TABLE_NAME) || tableName.startsWith(TABLE_NAME + "$");
    }

    public static CatalogSchemaTableName getTarget(StoreContext context, String tableName)
    {
        // fails with the statement that creates a missing store
        context.requireStore(DeclarationChange.IDENTITY);
        CatalogSchemaTableName store = context.source().getDeclaration().getStore().orElseThrow();
        SchemaTableName table = store.getSchemaTableName();
        return new CatalogSchemaTableName(store.getCatalogName(), table.getSchemaName(), table.getTableName() + tableName.substring(TABLE_NAME.length()));
    }
}
