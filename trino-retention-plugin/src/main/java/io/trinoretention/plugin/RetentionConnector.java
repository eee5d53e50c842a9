package io.trinoretention.plugin;

import com.google.common.collect.ImmutableSet;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTransactionHandle;
import io.trino.spi.function.FunctionProvider;
import io.trino.spi.function.table.ConnectorTableFunction;
import io.trino.spi.function.table.ConnectorTableFunctionHandle;
import io.trino.spi.function.table.TableFunctionProcessorProvider;
import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.transaction.IsolationLevel;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.store.StoreSessionProperties;
import io.trinoretention.plugin.tablefunction.RefreshShardFunction;
import io.trinoretention.plugin.tablefunction.StoreRowsFunction;
import io.trinoretention.plugin.tablefunction.TableFunctions;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import static java.util.Objects.requireNonNull;

/**
 * A connector without tables, which provides the table functions and the views of declared sources.
 */
final class RetentionConnector
        implements Connector
{
    private final ConnectorMetadata metadata;
    private final TableFunctionProcessorProvider processorProvider;
    private final Runnable onShutdown;

    RetentionConnector(ConnectorMetadata metadata, TableFunctionProcessorProvider processorProvider, Runnable onShutdown)
    {
        this.metadata = requireNonNull(metadata, "metadata is null");
        this.processorProvider = requireNonNull(processorProvider, "processorProvider is null");
        this.onShutdown = requireNonNull(onShutdown, "onShutdown is null");
    }

    @Override
    public ConnectorTransactionHandle beginTransaction(IsolationLevel isolationLevel, boolean readOnly, boolean autoCommit)
    {
        return RetentionTransactionHandle.INSTANCE;
    }

    @Override
    public ConnectorMetadata getMetadata(ConnectorSession session, ConnectorTransactionHandle transaction)
    {
        return metadata;
    }

    @Override
    public List<PropertyMetadata<?>> getSessionProperties()
    {
        return StoreSessionProperties.getProperties();
    }

    @Override
    public List<PropertyMetadata<?>> getSchemaProperties()
    {
        return Stream.of(SourceProperty.values()).<PropertyMetadata<?>>map(SourceProperty::toMetadata).toList();
    }

    @Override
    public Set<ConnectorTableFunction> getTableFunctions()
    {
        return ImmutableSet.<ConnectorTableFunction>builder()
                .addAll(TableFunctions.createAnalysisFunctions())
                .add(new RefreshShardFunction())
                .add(new StoreRowsFunction())
                .build();
    }

    @Override
    public Optional<FunctionProvider> getFunctionProvider()
    {
        return Optional.of(new FunctionProvider()
        {
            @Override
            public TableFunctionProcessorProvider getTableFunctionProcessorProvider(ConnectorTableFunctionHandle handle)
            {
                return processorProvider;
            }
        });
    }

    @Override
    public void shutdown()
    {
        onShutdown.run();
    }
}
