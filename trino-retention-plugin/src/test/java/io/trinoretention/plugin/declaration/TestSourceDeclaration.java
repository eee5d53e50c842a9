package io.trinoretention.plugin.declaration;

import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.type.Type;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.store.SourceTtl;
import io.trinoretention.plugin.declaration.PartitionKey.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.RealType.REAL;
import static io.trino.spi.type.RowType.field;
import static io.trino.spi.type.RowType.rowType;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSourceDeclaration
{
    private static final CatalogSchemaName SCHEMA = new CatalogSchemaName("retention", "my-shop");
    private static final List<ColumnSchema> COLUMNS = List.of(
            createColumn("user_id", BIGINT),
            createColumn("event_time", TIMESTAMP_MILLIS),
            createColumn("number", BIGINT),
            createColumn("text", VARCHAR),
            createColumn("ratio", REAL),
            createColumn("country", VARCHAR),
            createColumn("geo", rowType(field("country", VARCHAR), field("cohort", VARCHAR))),
            ColumnSchema.builder().setName("$path").setType(VARCHAR).setHidden(true).build());

    @Test
    void testSourceTtl()
    {
        assertThat(declare(Map.of()).getSourceTtl()).isEqualTo(new SourceTtl(SourceTtl.Kind.UNSET, 0));
        assertThat(declare(Map.of("source_ttl", "None")).getSourceTtl()).isEqualTo(new SourceTtl(SourceTtl.Kind.NONE, 0));
        assertThat(declare(Map.of("source_ttl", "3d")).getSourceTtl()).isEqualTo(new SourceTtl(SourceTtl.Kind.DAYS, 3));
        assertThat(declare(Map.of("source_ttl", "90D")).getSourceTtl()).isEqualTo(new SourceTtl(SourceTtl.Kind.DAYS, 90));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "2d", "-3d", "90", "90h", "3.5d", "99999999999d"})
    void testInvalidSourceTtl(String value)
    {
        assertInvalid(Map.of("source_ttl", value), "source_ttl must be 'none', or a number of days from '3d' up such as '90d', but is '%s'".formatted(value));
    }

    @Test
    void testInvalidProperties()
    {
        assertInvalid(Map.of("since", "March"), "since must be a date such as 2024-03-01");
        assertInvalid(Map.of("time_encoding", "epoch"), "time_encoding must be one of 'epoch_seconds'");
        assertInvalid(Map.of("time_encoding", "epoch_seconds"), "'event_time', as event_time, must hold integers");
        assertInvalid(Map.of("time_encoding", "epoch_seconds", "event_time", "ratio"), "'ratio', as event_time, must hold integers");
        assertInvalid(Map.of("event_time", "number"), "For numbers, set time_encoding");
        assertInvalid(Map.of("partition_column", "text", "partition_columns", List.of()), "cannot both be set");
        assertInvalid(Map.of("partition_columns", List.of("year", "month")), "but is ARRAY['year', 'month']");
        assertInvalid(Map.of("partition_columns", List.of("text", "number", "TEXT")), "partition_columns names 'TEXT' twice");
        assertInvalid(Map.of("partition_columns", List.of("text", "number", "ratio")), "'ratio', as partition_columns, must hold integers");
        assertInvalid(Map.of("segments", List.of("geo.city")), "has no column 'geo.city'");
        assertInvalid(Map.of("segments", List.of("text.city")), "has no column 'text.city'");
        assertInvalid(Map.of("segments", List.of("country", "geo.country")), "segments has two columns called 'country'");
        assertInvalid(Map.of("segments", List.of("geo.cohort")), "segments names 'geo.cohort', which the views have a column for");
    }

    @Test
    void testPartitionKey()
    {
        assertPartitionKey(Map.of(), Kind.TIMESTAMP, true);
        assertPartitionKey(Map.of("event_time", "text", "time_encoding", "epoch_millis"), Kind.ENCODED_TEXT, true);
        assertPartitionKey(Map.of("event_time", "number", "time_encoding", "epoch_millis", "partition_column", "Number"), Kind.EPOCH_MILLIS, false);
        assertPartitionKey(Map.of("event_time", "text", "time_encoding", "epoch_millis", "partition_column", "number"), Kind.YYYYMMDD, false);
        assertPartitionKey(Map.of("event_time", "number", "time_encoding", "epoch_millis", "partition_column", "text"), Kind.TEXT, false);
    }

    @Test
    void testHiddenColumns()
    {
        assertThat(resolve(Map.of()).hasHiddenColumn("$path")).isTrue();
        assertThat(resolve(Map.of()).hasHiddenColumn("country")).isFalse();
    }

    @Test
    void testCreateStatement()
    {
        SourceDeclaration declaration = declare(Map.of("segments", List.of("it's", "geo.country"), "keep_ids", true, "shards", 4, "since", "2024-03-01"));
        assertThat(declaration.toCreateStatement(SCHEMA)).isEqualTo(
                """
                CREATE SCHEMA retention."my-shop" WITH (
                    source = 'hive.app.events',
                    segments = ARRAY['it''s', 'geo.country'],
                    keep_ids = true,
                    shards = 4,
                    since = '2024-03-01')""");
    }

    @Test
    void testStoreCannotBeDeclaredTwice(@TempDir Path directory)
            throws IOException
    {
        Files.writeString(directory.resolve("broken.json"), "{");
        DeclarationRepository repository = new DeclarationRepository(directory);
        repository.create("first", declare(Map.of("store", "iceberg.app.store")));
        SourceDeclaration copy = declare(Map.of("store", "Iceberg.app.\"store\""));
        assertThatThrownBy(() -> repository.create("second", copy))
                .hasMessage("The store iceberg.app.store is already declared by the schema 'first'. Name a new store");
        assertThat(repository.listSchemaNames()).containsExactly("broken", "first");

        repository.delete("first");
        repository.create("second", copy);
        assertThat(repository.listSchemaNames()).containsExactly("broken", "second");
    }

    private static void assertPartitionKey(Map<String, Object> properties, Kind expectedKind, boolean isEventTime)
    {
        assertThat(resolve(properties).getPartitionKey())
                .returns(expectedKind, PartitionKey::kind)
                .returns(isEventTime, PartitionKey::isEventTime);
    }

    private static void assertInvalid(Map<String, Object> properties, String message)
    {
        assertThatThrownBy(() -> resolve(properties))
                .isInstanceOf(RetentionException.class)
                .hasMessageContaining(message);
    }

    private static ResolvedSource resolve(Map<String, Object> properties)
    {
        return new ResolvedSource(SCHEMA, declare(properties), COLUMNS);
    }

    private static SourceDeclaration declare(Map<String, Object> properties)
    {
        Map<String, Object> allProperties = new HashMap<>(properties);
        allProperties.put("source", "hive.app.events");
        return SourceDeclaration.of(allProperties);
    }

    private static ColumnSchema createColumn(String name, Type type)
    {
        return ColumnSchema.builder().setName(name).setType(type).build();
    }
}
