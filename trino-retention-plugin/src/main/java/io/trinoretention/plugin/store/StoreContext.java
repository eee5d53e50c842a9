package io.trinoretention.plugin.store;

import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.ConnectorSession;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.ReloadRange;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.view.LiveSourceData;
import io.trinoretention.plugin.view.SourceData;

import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.RetentionException.invalidDeclaration;

/**
 * The state from which the views of one source are generated.
 *
 * @param store empty if the declaration names no store, or the table does not exist yet
 */
public record StoreContext(ConnectorSession session, ResolvedSource source, Optional<StoreTable> store)
{
    public SourceData getData()
    {
        return store.map(StoreTable::getData).orElseGet(() -> new LiveSourceData(source));
    }

    /**
     * Returns the store, which must exist, and whose declaration must not have changed by more than {@code maxChange}.
     */
    StoreTable requireStore(DeclarationChange maxChange)
    {
        StoreTable table = store.orElseThrow(() -> invalidDeclaration(source.getDeclaration().getStore()
                .map(name -> ("The store %1$s does not exist. If it was dropped, restore its backup. " +
                        "If it is new, run CREATE TABLE %1$s AS SELECT * FROM %2$s")
                        .formatted(Sql.formatTableName(name), source.formatViewName("first_load")))
                .orElse("The declaration names no store. Declare it again with store = 'catalog.schema.name'")));
        Optional<String> mismatch = table.findMismatchMessage(maxChange);
        if (mismatch.isPresent()) {
            throw invalidDeclaration(mismatch.orElseThrow());
        }
        return table;
    }

    RefreshRequest createRequest(RefreshKind kind)
    {
        CatalogSchemaName schema = source.getSchema();
        return new RefreshRequest(
                kind,
                schema.getCatalogName() + "." + schema.getSchemaName(),
                new StoreFingerprints(source).createDefinition(),
                store.flatMap(StoreTable::findReleasedDefinition),
                source.getDeclaration().getSourceTtl(),
                source.hasColumn(SourceProperty.TABLE_FLAG),
                new SourceScanBuilder(source).undatedRowsHaveNoTime(),
                kind == RefreshKind.RELOAD ? getReloads() : List.of(),
                StoreSessionProperties.isForced(session, schema.getSchemaName()),
                StoreSessionProperties.isAdopted(session, schema.getSchemaName()),
                kind == RefreshKind.ERASE ? createErasedUsers() : Optional.empty());
    }

    List<String> getErasedIds()
    {
        List<String> ids = StoreSessionProperties.getErasedIds(session);
        if (ids.isEmpty()) {
            throw missingPropertyException(StoreSessionProperties.ERASE, "ARRAY['one-id', 'another-id']");
        }
        return ids;
    }

    /**
     * Returns an activity value with the users to erase, or empty if no id is of the source's kind.
     */
    Optional<UserSetValue> createErasedUsers()
    {
        ValueType type = new ValueType(ValueContent.ACTIVITY, source.getIdKind(), Resolution.DAY);
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        for (String id : getErasedIds()) {
            RawIds.parseKey(id, source.getIdKind()).ifPresent(key -> aggregator.addEvent(0, type, key, 0));
        }
        return aggregator.buildValue(0);
    }

    private List<ReloadRange> getReloads()
    {
        List<ReloadRange> reloads = StoreSessionProperties.getReloads(session);
        if (reloads.isEmpty()) {
            throw missingPropertyException(StoreSessionProperties.RELOAD, "'2024-03-02..2024-03-09'");
        }
        if (!source.hasColumn(SourceProperty.TABLE_FLAG) && reloads.stream().anyMatch(range -> range.tableFlag().isPresent())) {
            throw invalidArgument("reload selects a table with :true or :false, but the declaration has no table_flag. Leave that out");
        }
        return reloads;
    }

    private RetentionException missingPropertyException(String property, String example)
    {
        return invalidArgument("This view needs a session property, as in SET SESSION %s.%s = %s"
                .formatted(Sql.identifier(source.getSchema().getCatalogName()), property, example));
    }
}
