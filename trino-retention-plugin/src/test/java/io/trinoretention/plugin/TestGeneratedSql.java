package io.trinoretention.plugin;

import io.trino.spi.TrinoException;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ColumnMetadata;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.connector.ConnectorTableMetadata;
import io.trino.spi.connector.ConnectorTableSchema;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.connector.SchemaTableName;
import io.trino.testing.TestingConnectorSession;
import io.trinoretention.launcher.ProjectFiles;
import io.trinoretention.plugin.declaration.DeclarationRepository;
import io.trinoretention.plugin.declaration.SourceDeclaration;
import io.trinoretention.plugin.store.StoreSessionProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DecimalType.createDecimalType;
import static io.trino.spi.type.RowType.field;
import static io.trino.spi.type.RowType.rowType;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trino.type.InternalTypeManager.TESTING_TYPE_MANAGER;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Compares the SQL of every view with golden files. Set the system property {@code retention.update-golden-files} to {@code true} to rewrite them.
 */
final class TestGeneratedSql
{
    private static final Path GOLDEN_DIRECTORY = ProjectFiles.resolve("trino-retention-plugin/src/test/resources/sql");
    // The start is fixed, because a refresh's SQL has the day up to which partitions have expired
    private static final ConnectorSession SESSION = TestingConnectorSession.builder()
            .setPropertyMetadata(StoreSessionProperties.getProperties())
            .setStart(Instant.parse("2025-01-01T00:00:00Z"))
            .build();
    private static final CatalogSchemaTableName SOURCE = new CatalogSchemaTableName("hive", "app", "events");
    private static final CatalogSchemaTableName STORE = new CatalogSchemaTableName("iceberg", "app", "store");

    @TempDir
    private Path sourcesDirectory;

    @Test
    void testDefaults()
            throws IOException
    {
        assertGeneratedSql("defaults", Map.of(), List.of(new ColumnMetadata("user_id", BIGINT), new ColumnMetadata("event_time", TIMESTAMP_MILLIS)));
    }

    @Test
    void testOptions()
            throws IOException
    {
        Map<String, Object> properties = Map.of(
                "user_id", "customer",
                "amount", "price",
                "segments", List.of("Sales Region"),
                "time_zone", "Asia/Shanghai",
                "partition_column", "dt",
                "table_flag", "is_order",
                "whole_days", true,
                "keep_ids", true,
                "mode", "streak",
                "week_start", "sunday");
        List<ColumnMetadata> columns = List.of(
                new ColumnMetadata("customer", VARCHAR),
                new ColumnMetadata("event_time", VARCHAR),
                new ColumnMetadata("is_start", BOOLEAN),
                new ColumnMetadata("is_return", BOOLEAN),
                new ColumnMetadata("is_order", BOOLEAN),
                new ColumnMetadata("price", createDecimalType(10, 2)),
                new ColumnMetadata("sales region", VARCHAR),
                new ColumnMetadata("dt", VARCHAR));
        assertGeneratedSql("options", properties, columns);
    }

    @Test
    void testEncodedTimeAndPartitionColumns()
            throws IOException
    {
        Map<String, Object> properties = Map.of(
                "user_id", "context.user_id",
                "event_time", "ts",
                "time_encoding", "epoch_millis",
                "partition_columns", List.of("year", "month", "day"),
                "since", "2024-01-01",
                "source_ttl", "90d");
        List<ColumnMetadata> columns = List.of(
                new ColumnMetadata("context", rowType(field("user_id", VARCHAR))),
                new ColumnMetadata("ts", BIGINT),
                new ColumnMetadata("year", VARCHAR),
                new ColumnMetadata("month", VARCHAR),
                new ColumnMetadata("day", VARCHAR));
        assertGeneratedSql("encoded", properties, columns);
    }

    @Test
    void testNamedEvents()
            throws IOException
    {
        Map<String, Object> properties = Map.of("event_name", "action", "start_events", List.of("sign_up", "it's"), "segments", List.of("plan"));
        List<ColumnMetadata> columns = List.of(
                new ColumnMetadata("user_id", BIGINT),
                new ColumnMetadata("event_time", TIMESTAMP_MILLIS),
                new ColumnMetadata("action", VARCHAR),
                new ColumnMetadata("plan", VARCHAR));
        assertGeneratedSql("named", properties, columns);
    }

    private void assertGeneratedSql(String schema, Map<String, Object> properties, List<ColumnMetadata> sourceColumns)
            throws IOException
    {
        Map<CatalogSchemaTableName, ConnectorTableSchema> tables = new HashMap<>();
        tables.put(SOURCE, createTableSchema(SOURCE, sourceColumns));
        RetentionMetadata metadata = new RetentionMetadata(
                "retention",
                new DeclarationRepository(sourcesDirectory),
                (_, name) -> Optional.ofNullable(tables.get(name)),
                "retention"::equals);
        Map<String, Object> allProperties = new HashMap<>(properties);
        allProperties.put("source", SOURCE.toString());
        allProperties.put("store", STORE.toString());
        metadata.createSchema(SESSION, schema, allProperties, null);
        assertGoldenFile(schema + "-live.sql", formatViews(metadata, schema));

        List<ColumnMetadata> storeColumns = getView(metadata, schema, "first_load").getColumns().stream()
                .map(column -> new ColumnMetadata(column.getName(), TESTING_TYPE_MANAGER.getType(column.getType())))
                .toList();
        tables.put(STORE, createTableSchema(STORE, storeColumns));
        assertGoldenFile(schema + "-stored.sql", formatViews(metadata, schema));
    }

    private static ConnectorTableSchema createTableSchema(CatalogSchemaTableName name, List<ColumnMetadata> columns)
    {
        return new ConnectorTableMetadata(name.getSchemaTableName(), columns).getTableSchema();
    }

    private static String formatViews(RetentionMetadata metadata, String schema)
    {
        return ViewRegistry.getNames(SourceDeclaration.of(metadata.getSchemaProperties(SESSION, schema))).stream()
                .map(view -> formatView(metadata, schema, view))
                .collect(joining("\n"));
    }

    private static String formatView(RetentionMetadata metadata, String schema, String view)
    {
        try {
            return "-- %s\n%s;\n".formatted(view, getView(metadata, schema, view).getOriginalSql());
        }
        catch (TrinoException e) {
            return "-- %s fails: %s\n".formatted(view, e.getMessage());
        }
    }

    private static ConnectorViewDefinition getView(RetentionMetadata metadata, String schema, String view)
    {
        return metadata.getView(SESSION, new SchemaTableName(schema, view)).orElseThrow();
    }

    private static void assertGoldenFile(String fileName, String actual)
            throws IOException
    {
        Path file = GOLDEN_DIRECTORY.resolve(fileName);
        if (Boolean.getBoolean("retention.update-golden-files")) {
            Files.writeString(file, actual);
        }
        assertThat(file).hasContent(actual);
    }
}
