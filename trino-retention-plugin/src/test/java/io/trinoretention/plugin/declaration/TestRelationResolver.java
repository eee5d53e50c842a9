package io.trinoretention.plugin.declaration;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.MetadataProvider;
import org.junit.jupiter.api.Test;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static io.trino.spi.StandardErrorCode.UNSUPPORTED_TABLE_TYPE;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.testing.TestingConnectorSession.SESSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestRelationResolver
{
    private static final SourceDeclaration DECLARATION = SourceDeclaration.of(Map.of("source", "glue.app.events", "store", "lake.app.store"));

    @Test
    void testCatalogOfStoreHasPrecedence()
    {
        assertThat(getSourceColumns(Set.of("iceberg", "lake"))).extracting(ColumnSchema::getName).containsExactly("lake");
    }

    @Test
    void testCatalogsOfOtherFormatsAreSkipped()
    {
        assertThat(getSourceColumns(Set.of("delta"))).extracting(ColumnSchema::getName).containsExactly("delta");
    }

    @Test
    void testUnknownTargetCatalog()
    {
        assertThatThrownBy(() -> getSourceColumns(Set.of("other"))).hasMessageContainingAll("glue.app.events", "Name the table by its own catalog");
    }

    // The table's one column has the name of the catalog that read it
    private static List<ColumnSchema> getSourceColumns(Set<String> supportingCatalogs)
    {
        MetadataProvider provider = (_, name) -> {
            if (!supportingCatalogs.contains(name.getCatalogName())) {
                throw new TrinoException(UNSUPPORTED_TABLE_TYPE, "Cannot query " + name);
            }
            List<ColumnMetadata> columns = List.of(new ColumnMetadata(name.getCatalogName(), BIGINT));
            return Optional.of(new ConnectorTableMetadata(name.getSchemaTableName(), columns).getTableSchema());
        };
        return new RelationResolver(provider, "retention"::equals).getSourceColumns(SESSION, DECLARATION);
    }
}
