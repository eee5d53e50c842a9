package io.trinoretention.plugin;

import io.airlift.log.Logger;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableHandle;
import io.trino.spi.connector.ConnectorTableVersion;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.MetadataProvider;
import io.trino.spi.connector.RelationColumnsMetadata;
import io.trino.spi.connector.RelationCommentMetadata;
import io.trino.spi.connector.SchemaTableName;
import io.trino.spi.security.TrinoPrincipal;
import io.trinoretention.core.RetentionException;
import io.trinoretention.plugin.declaration.DeclarationRepository;
import io.trinoretention.plugin.declaration.RelationResolver;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceDeclaration;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.store.StoreContext;
import io.trinoretention.plugin.store.StoreRedirection;
import io.trinoretention.plugin.store.StoreTable;
import io.trinoretention.plugin.store.StoreWriteLocks;
import io.trinoretention.plugin.tablefunction.AbstractSourceFunction;
import io.trinoretention.plugin.view.LiveSourceData;
import io.trinoretention.plugin.view.MonthlyMembersView;
import io.trinoretention.plugin.view.RevenueView;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;
import static java.util.Objects.requireNonNull;

/**
 * Each declared source is a schema of views. Nothing is cached, so a change to a file, a source or a store is visible immediately.
 */
final class RetentionMetadata
        implements ConnectorMetadata
{
    private static final Logger log = Logger.get(RetentionMetadata.class);

    private final String catalog;
    private final DeclarationRepository repository;
    private final RelationResolver relationResolver;
    private final StoreWriteLocks writeLocks = new StoreWriteLocks();

    RetentionMetadata(String catalog, DeclarationRepository repository, MetadataProvider metadataProvider, Predicate<String> isRetentionCatalog)
    {
        this.catalog = requireNonNull(catalog, "catalog is null");
        this.repository = requireNonNull(repository, "repository is null");
        this.relationResolver = new RelationResolver(metadataProvider, isRetentionCatalog);
    }

    @Override
    public void beginQuery(ConnectorSession session)
    {
        writeLocks.beginQuery(session);
    }

    @Override
    public void cleanupQuery(ConnectorSession session)
    {
        writeLocks.endQuery(session);
    }

    @Override
    public List<String> listSchemaNames(ConnectorSession session)
    {
        return Stream.concat(Stream.of(AbstractSourceFunction.SCHEMA), repository.listSchemaNames().stream()).distinct().toList();
    }

    @Override
    public void createSchema(ConnectorSession session, String schema, Map<String, Object> properties, TrinoPrincipal owner)
    {
        translateErrors(() -> {
            SourceDeclaration declaration = SourceDeclaration.of(properties);
            ResolvedSource source = resolveSource(session, schema, declaration);
            // release 0.2.0 accepted more segment names, and its stores must still open
            if (relationResolver.findStoreColumns(session, declaration).isEmpty()) {
                // fails if a segment has the name of one of its columns
                new MonthlyMembersView().createQuery(source, new LiveSourceData(source));
            }
            if (declaration.isSubscription() && declaration.isSet(SourceProperty.AMOUNT)) {
                new RevenueView().createQuery(source, new LiveSourceData(source));
            }
            repository.create(schema, declaration);
        });
    }

    @Override
    public Map<String, Object> getSchemaProperties(ConnectorSession session, String schema)
    {
        return translateErrors(() -> repository.read(schema)).map(SourceDeclaration::getProperties).orElse(Map.of());
    }

    @Override
    public void dropSchema(ConnectorSession session, String schema, boolean cascade)
    {
        if (!repository.delete(schema)) {
            throw new TrinoException(NOT_SUPPORTED, "The schema %s is not a declared source, and cannot be dropped".formatted(schema));
        }
    }

    @Override
    public ConnectorTableHandle getTableHandle(
            ConnectorSession session,
            SchemaTableName name,
            Optional<ConnectorTableVersion> startVersion,
            Optional<ConnectorTableVersion> endVersion)
    {
        return null;
    }

    @Override
    public Optional<CatalogSchemaTableName> redirectTable(ConnectorSession session, SchemaTableName name)
    {
        if (!StoreRedirection.isRedirected(name.getTableName())) {
            return Optional.empty();
        }
        return translateErrors(() -> findViewContext(session, name.getSchemaName()).map(context -> StoreRedirection.getTarget(context, name.getTableName())));
    }

    @Override
    public List<SchemaTableName> listTables(ConnectorSession session, Optional<String> schema)
    {
        return listViews(session, schema);
    }

    @Override
    public List<SchemaTableName> listViews(ConnectorSession session, Optional<String> schema)
    {
        return listDeclaredSchemas(schema).stream()
                .flatMap(name -> listViewNames(name).stream().map(view -> new SchemaTableName(name, view)))
                .toList();
    }

    @Override
    public Optional<ConnectorViewDefinition> getView(ConnectorSession session, SchemaTableName name)
    {
        return translateErrors(() -> findViewContext(session, name.getSchemaName()).flatMap(context -> {
            Optional<ConnectorViewDefinition> definition = ViewRegistry.findDefinition(name.getTableName(), context);
            definition.ifPresent(_ -> writeLocks.lockForView(context, name.getTableName()));
            return definition;
        }));
    }

    @Override
    public Map<SchemaTableName, ConnectorViewDefinition> getViews(ConnectorSession session, Optional<String> schema)
    {
        Map<SchemaTableName, ConnectorViewDefinition> definitions = new HashMap<>();
        for (String name : listDeclaredSchemas(schema)) {
            try {
                findViewContext(session, name).ifPresent(context -> {
                    for (String view : ViewRegistry.getListedNames(context.source().getDeclaration())) {
                        findListedDefinition(view, context).ifPresent(definition -> definitions.put(new SchemaTableName(name, view), definition));
                    }
                });
            }
            catch (RetentionException | TrinoException e) {
                // BI tools list every catalog, so an invalid source must fail only the queries that read it
                log.warn("The views of the declared source %s.%s are not listed: %s", catalog, name, e.getMessage());
            }
        }
        return definitions;
    }

    @Override
    public Iterator<RelationColumnsMetadata> streamRelationColumns(
            ConnectorSession session,
            Optional<String> schema,
            UnaryOperator<Set<SchemaTableName>> filter)
    {
        Map<SchemaTableName, ConnectorViewDefinition> views = getViews(session, schema);
        return filter.apply(views.keySet()).stream()
                .map(name -> RelationColumnsMetadata.forView(name, views.get(name).getColumns()))
                .iterator();
    }

    @Override
    public Iterator<RelationCommentMetadata> streamRelationComments(
            ConnectorSession session,
            Optional<String> schema,
            UnaryOperator<Set<SchemaTableName>> filter)
    {
        Map<SchemaTableName, ConnectorViewDefinition> views = getViews(session, schema);
        return filter.apply(views.keySet()).stream()
                .map(name -> RelationCommentMetadata.forRelation(name, views.get(name).getComment()))
                .iterator();
    }

    private List<String> listViewNames(String schema)
    {
        try {
            return repository.read(schema).map(ViewRegistry::getListedNames).orElse(List.of());
        }
        catch (RetentionException | TrinoException e) {
            log.warn("The views of the declared source %s.%s are not listed: %s", catalog, schema, e.getMessage());
            return List.of();
        }
    }

    // A segment of an earlier release can have the name of a newer view's column, which must not hide the other views
    private static Optional<ConnectorViewDefinition> findListedDefinition(String view, StoreContext context)
    {
        try {
            return ViewRegistry.findDefinition(view, context);
        }
        catch (RetentionException e) {
            log.warn("The view %s is not listed: %s", context.source().formatViewName(view), e.getMessage());
            return Optional.empty();
        }
    }

    private List<String> listDeclaredSchemas(Optional<String> schema)
    {
        return repository.listSchemaNames().stream().filter(name -> schema.orElse(name).equals(name)).toList();
    }

    private Optional<StoreContext> findViewContext(ConnectorSession session, String schema)
    {
        return repository.read(schema).map(declaration -> createViewContext(session, schema, declaration));
    }

    private StoreContext createViewContext(ConnectorSession session, String schema, SourceDeclaration declaration)
    {
        ResolvedSource source = resolveSource(session, schema, declaration);
        Optional<StoreTable> store = relationResolver.findStoreColumns(session, declaration).map(columns -> new StoreTable(source, columns));
        return new StoreContext(session, source, store);
    }

    private ResolvedSource resolveSource(ConnectorSession session, String schema, SourceDeclaration declaration)
    {
        return new ResolvedSource(new CatalogSchemaName(catalog, schema), declaration, relationResolver.getSourceColumns(session, declaration));
    }
}
