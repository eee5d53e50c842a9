package io.trinoretention.plugin;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import io.airlift.configuration.ConfigurationFactory;
import io.trino.spi.TrinoException;
import io.trino.spi.connector.Connector;
import io.trino.spi.connector.ConnectorContext;
import io.trino.spi.connector.ConnectorFactory;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.MemoryBudget;
import io.trinoretention.plugin.declaration.DeclarationRepository;
import io.trinoretention.plugin.tablefunction.PartitionProcessorProvider;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

import static io.trino.spi.StandardErrorCode.CONFIGURATION_INVALID;

/**
 * Each node has one instance, which holds the state that its catalogs share.
 */
public final class RetentionConnectorFactory
        implements ConnectorFactory
{
    private final MemoryBudget memoryBudget = new MemoryBudget(System::nanoTime);
    private final Multiset<String> catalogs = ConcurrentHashMultiset.create();

    @Override
    public String getName()
    {
        return "retention";
    }

    // There is no check of the SPI's version, because one zip serves several releases of Trino
    @Override
    public Connector create(String catalogName, Map<String, String> properties, ConnectorContext context)
    {
        ConfigurationFactory configurationFactory = new ConfigurationFactory(properties);
        RetentionConfig config = configurationFactory.build(RetentionConfig.class);
        Set<String> unknownProperties = new TreeSet<>(properties.keySet());
        configurationFactory.getUsedProperties().forEach(property -> unknownProperties.remove(property.name()));
        if (!unknownProperties.isEmpty()) {
            throw new TrinoException(CONFIGURATION_INVALID, "Catalog %s has unknown properties: %s".formatted(catalogName, unknownProperties));
        }

        ExecutionLimits limits = new ExecutionLimits(config.getMaxCells(), config.getMaxSegments(), config.getMaxMemoryPerNode().toBytes());
        DeclarationRepository files = new DeclarationRepository(config.getSourcesDir().map(Path::of).orElse(Path.of("retention", catalogName)));
        catalogs.add(catalogName);
        return new RetentionConnector(
                new RetentionMetadata(catalogName, files, context.getMetadataProvider(), catalogs::contains),
                new PartitionProcessorProvider(memoryBudget, limits, context.getTypeManager().getTypeOperators()),
                () -> catalogs.remove(catalogName));
    }
}
