package io.trinoretention.plugin.declaration;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableSchema;
import io.trino.spi.connector.MetadataProvider;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.UNSUPPORTED_TABLE_TYPE;
import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static java.util.Objects.requireNonNull;

/**
 * Looks up the columns of the source and the store of a declaration.
 */
public final class RelationResolver
{
    private static final List<String> CONVENTIONAL_CATALOG_NAMES = List.of("iceberg", "hive", "delta");

    private final MetadataProvider metadataProvider;
    private final Predicate<String> isRetentionCatalog;

    public RelationResolver(MetadataProvider metadataProvider, Predicate<String> isRetentionCatalog)
    {
        this.metadataProvider = requireNonNull(metadataProvider, "metadataProvider is null");
        this.isRetentionCatalog = requireNonNull(isRetentionCatalog, "isRetentionCatalog is null");
    }

    public List<ColumnSchema> getSourceColumns(ConnectorSession session, SourceDeclaration declaration)
    {
        return findColumns(session, declaration, declaration.getSource())
                .orElseThrow(() -> invalidDeclaration("The source %s does not exist".formatted(declaration.getSource())));
    }

    /**
     * Returns empty if the declaration names no store, or the table does not exist.
     */
    public Optional<List<ColumnSchema>> findStoreColumns(ConnectorSession session, SourceDeclaration declaration)
    {
        return declaration.getStore().flatMap(store -> findColumns(session, declaration, store));
    }

    private Optional<List<ColumnSchema>> findColumns(ConnectorSession session, SourceDeclaration declaration, CatalogSchemaTableName name)
    {
        checkNotInRetentionCatalog(declaration);
        try {
            return metadataProvider.getRelationMetadata(session, name).map(ConnectorTableSchema::getColumns);
        }
        catch (TrinoException e) {
            rethrowUnlessUnsupportedTableType(e);
            return Optional.of(getRedirectedColumns(session, declaration, name));
        }
    }

    // A lookup in such a catalog would recurse into this connector
    private void checkNotInRetentionCatalog(SourceDeclaration declaration)
    {
        boolean isInRetentionCatalog = Stream.concat(Stream.of(declaration.getSource()), declaration.getStore().stream())
                .map(CatalogSchemaTableName::getCatalogName)
                .anyMatch(isRetentionCatalog);
        if (isInRetentionCatalog) {
            throw invalidDeclaration("source and store cannot be inside a retention catalog. Name the table or view of the events, and an Iceberg table");
        }
    }

    // MetadataProvider does not follow table redirection, and the SPI does not expose the target. Only the column metadata comes from the catalog
    // found here: the generated SQL names the declared table, which Trino redirects.
    private List<ColumnSchema> getRedirectedColumns(ConnectorSession session, SourceDeclaration declaration, CatalogSchemaTableName name)
    {
        Stream<String> storeCatalog = declaration.getStore().map(CatalogSchemaTableName::getCatalogName).stream();
        return Stream.concat(storeCatalog, CONVENTIONAL_CATALOG_NAMES.stream())
                .distinct()
                .filter(catalog -> !catalog.equals(name.getCatalogName()) && !isRetentionCatalog.test(catalog))
                .flatMap(catalog -> findSupportedTable(session, new CatalogSchemaTableName(catalog, name.getSchemaTableName())).stream())
                .findFirst()
                .orElseThrow(() -> invalidDeclaration(("The table %s has a format that the catalog %s does not read itself. " +
                        "Name the table by its own catalog, such as the one that it is redirected to").formatted(name, name.getCatalogName())))
                .getColumns();
    }

    private Optional<ConnectorTableSchema> findSupportedTable(ConnectorSession session, CatalogSchemaTableName name)
    {
        try {
            return metadataProvider.getRelationMetadata(session, name);
        }
        catch (TrinoException e) {
            rethrowUnlessUnsupportedTableType(e);
            return Optional.empty();
        }
    }

    private static void rethrowUnlessUnsupportedTableType(TrinoException exception)
    {
        if (!exception.getErrorCode().equals(UNSUPPORTED_TABLE_TYPE.toErrorCode())) {
            throw exception;
        }
    }
}
