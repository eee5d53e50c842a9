package io.trinoretention.plugin;

import io.airlift.units.DataSize;
import io.trino.spi.connector.ConnectorContext;
import org.junit.jupiter.api.Test;

import java.util.Map;

import static io.airlift.configuration.testing.ConfigAssertions.assertFullMapping;
import static io.airlift.configuration.testing.ConfigAssertions.assertRecordedDefaults;
import static io.airlift.configuration.testing.ConfigAssertions.recordDefaults;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestRetentionConfig
{
    @Test
    void testDefaults()
    {
        assertRecordedDefaults(recordDefaults(RetentionConfig.class)
                .setSourcesDir(null)
                .setMaxCells(10_000_000)
                .setMaxSegments(100_000)
                .setMaxMemoryPerNode(DataSize.ofBytes(Runtime.getRuntime().maxMemory() / 5)));
    }

    @Test
    void testExplicitPropertyMappings()
    {
        assertFullMapping(
                Map.of(
                        "retention.sources-dir", "/etc/sources",
                        "retention.max-cells", "5",
                        "retention.max-segments", "6",
                        "retention.max-memory-per-node", "7MB"),
                new RetentionConfig()
                        .setSourcesDir("/etc/sources").setMaxCells(5).setMaxSegments(6).setMaxMemoryPerNode(DataSize.valueOf("7MB")));
    }

    @Test
    void testBadProperties()
    {
        assertThatThrownBy(() -> create("retention.max-cell", "5")).hasMessage("Catalog example has unknown properties: [retention.max-cell]");
        assertThatThrownBy(() -> create("retention.max-cells", "0")).hasMessageContainingAll("retention.max-cells", "greater than or equal to 1");
    }

    private static void create(String name, String value)
    {
        new RetentionConnectorFactory().create("example", Map.of(name, value), new ConnectorContext() {});
    }
}
