package io.trinoretention.plugin.declaration;

import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.type.Type;
import io.trino.spi.type.UuidType;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.members.UsersSpec;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.schema.ColumnTypeName;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.TimeEncoding;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.tablefunction.AbstractSourceFunction;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static io.trinoretention.plugin.declaration.SourceProperty.AMOUNT;
import static io.trinoretention.plugin.declaration.SourceProperty.EVENT_TIME;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_RETURN;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_START;
import static io.trinoretention.plugin.declaration.SourceProperty.PARTITION_COLUMN;
import static io.trinoretention.plugin.declaration.SourceProperty.PARTITION_COLUMNS;
import static io.trinoretention.plugin.declaration.SourceProperty.SEGMENTS;
import static io.trinoretention.plugin.declaration.SourceProperty.TABLE_FLAG;
import static io.trinoretention.plugin.declaration.SourceProperty.USER_ID;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * A declaration, resolved against the current columns of its source.
 * Errors contain only names from the declaration, because the caller may have no access to the table.
 */
public final class ResolvedSource
{
    // Reserved in addition to the result columns of the analyses
    private static final Set<String> INPUT_COLUMN_NAMES = Set.of(
            "shard", "activity", "start_activity", "return_activity", "user_id", "event_time", "is_start", "is_return");
    private static final Set<String> NAMED_EVENT_COLUMN_NAMES = Set.of("event_name", "event_counts", "newest_days", "start_event", "return_event");
    private static final List<SourceProperty> EVENT_FLAGS = List.of(IS_START, IS_RETURN);
    // Excludes real, whose precision is insufficient for a date or an epoch time
    private static final Set<String> ENCODED_TIME_TYPES = Set.of("integer", "bigint", "decimal", "double", "varchar", "char");
    private static final Set<String> PARTITION_TYPES = Set.of("date", "timestamp", "integer", "bigint", "varchar", "char");
    private static final Set<String> PARTITION_PART_TYPES = Set.of("tinyint", "smallint", "integer", "bigint", "varchar", "char");

    private final CatalogSchemaName schema;
    private final SourceDeclaration declaration;
    private final List<ColumnSchema> tableColumns;
    private final Map<SourceProperty, ColumnReference> columns = new EnumMap<>(SourceProperty.class);
    private final PartitionKey partitionKey;
    private final List<ColumnReference> segments;

    public ResolvedSource(CatalogSchemaName schema, SourceDeclaration declaration, List<ColumnSchema> tableColumns)
    {
        this.schema = requireNonNull(schema, "schema is null");
        this.declaration = requireNonNull(declaration, "declaration is null");
        this.tableColumns = List.copyOf(tableColumns);

        addColumn(USER_ID, "whole numbers, text, varbinary or uuid", ColumnTypeName::getIdKind);
        addTimeColumn(EVENT_TIME);
        if (declaration.isSubscription()) {
            addTimeColumn(declaration.isSet(SourceProperty.END_TIME) ? SourceProperty.END_TIME : SourceProperty.PAID_THROUGH);
        }
        else if (EVENT_FLAGS.stream().anyMatch(flag -> declaration.isSet(flag) || ColumnReference.resolve(tableColumns, flag.getSqlName()).isPresent())) {
            EVENT_FLAGS.forEach(flag -> addColumn(flag, "booleans", Set.of("boolean")));
        }
        if (hasColumn(IS_START) && declaration.getEventRoles().isSpecified()) {
            throw invalidDeclaration("start_events and return_events replace the flags is_start and is_return, but the source has those too. " +
                    "Remove the flags' properties, and leave columns with those names out of the source, for example in a view");
        }
        if (declaration.isSet(SourceProperty.EVENT_NAME)) {
            addColumn(SourceProperty.EVENT_NAME, "text", Set.of("varchar", "char"));
        }
        if (declaration.isSet(TABLE_FLAG)) {
            addColumn(TABLE_FLAG, "booleans", Set.of("boolean"));
        }
        if (declaration.isSet(AMOUNT)) {
            addColumn(AMOUNT, "numbers", ColumnTypeName::checkAmountType);
        }
        this.partitionKey = resolvePartitionKey();
        this.segments = resolveSegments();
    }

    public SourceDeclaration getDeclaration()
    {
        return declaration;
    }

    public CatalogSchemaName getSchema()
    {
        return schema;
    }

    public Optional<ColumnReference> findColumn(SourceProperty property)
    {
        return Optional.ofNullable(columns.get(property));
    }

    public ColumnReference getColumn(SourceProperty property)
    {
        return findColumn(property).orElseThrow(() -> new IllegalArgumentException("No column for property " + property));
    }

    public boolean hasColumn(SourceProperty property)
    {
        return columns.containsKey(property);
    }

    /**
     * Returns true if starts and returns can be different events, by flags or by names.
     */
    public boolean hasRoles()
    {
        return hasColumn(IS_START) || declaration.getEventRoles().isSpecified();
    }

    public PartitionKey getPartitionKey()
    {
        return partitionKey;
    }

    /**
     * Returns the zone to which event times are converted, or empty if {@code time_zone} is not set or the values are dates.
     */
    public Optional<ZoneId> getEventTimeZone()
    {
        return getTimeZone(getColumn(EVENT_TIME));
    }

    Optional<ZoneId> getTimeZone(ColumnReference timeColumn)
    {
        boolean hasDates = timeColumn.type().equals(DATE) || declaration.getTimeEncoding().equals(Optional.of(TimeEncoding.YYYYMMDD));
        return hasDates ? Optional.empty() : declaration.getTimeZone();
    }

    /**
     * Returns true if the table has a hidden column such as {@code $path}. A view has none.
     */
    public boolean hasHiddenColumn(String name)
    {
        return tableColumns.stream().anyMatch(column -> column.isHidden() && column.getName().equals(name));
    }

    public List<ColumnReference> getSegments()
    {
        return segments;
    }

    /**
     * Returns the names of the segments in generated SQL, where their own names could collide with other columns.
     */
    public List<Sql> getSegmentAliases()
    {
        return getSegmentAliasNames().stream()
                .map(Sql::identifier)
                .toList();
    }

    List<String> getSegmentAliasNames()
    {
        return IntStream.range(0, segments.size())
                .mapToObj(index -> "segment_" + index)
                .toList();
    }

    public IdKind getIdKind()
    {
        return getColumn(USER_ID).getTypeName().getIdKind();
    }

    /**
     * Returns a type that can represent every id of the source's kind.
     */
    public Type getIdType()
    {
        return switch (getIdKind()) {
            case NUMERIC -> BIGINT;
            case TEXT -> VARCHAR;
            case VARBINARY -> VARBINARY;
            case UUID -> UuidType.UUID;
        };
    }

    /**
     * Returns the qualified name of a view of this source, for a statement in a message.
     */
    public String formatViewName(String viewName)
    {
        return Sql.formatTableName(new CatalogSchemaTableName(schema.getCatalogName(), schema.getSchemaName(), viewName));
    }

    /**
     * Returns the qualified name of a table function, because a view does not use the SQL path of its caller.
     */
    public Sql getFunctionName(String name)
    {
        return Sql.join(".", List.of(Sql.quoteIdentifier(schema.getCatalogName()), Sql.identifier(AbstractSourceFunction.SCHEMA), Sql.identifier(name)));
    }

    public static RetentionException createReservedSegmentNameException(String name)
    {
        return invalidDeclaration("segments names %s, which the views have a column for already. Rename it in a view, which can then be the source"
                .formatted(SqlText.quoteValue(name)));
    }

    private void addTimeColumn(SourceProperty property)
    {
        if (declaration.getTimeEncoding().isPresent()) {
            addColumn(property, "integers, decimals, doubles or digits as text, because time_encoding is set", ENCODED_TIME_TYPES);
        }
        else {
            String allowedValues = "dates, timestamps or text. For numbers, set time_encoding to epoch_seconds, epoch_millis, epoch_micros or yyyymmdd";
            addColumn(property, allowedValues, ColumnTypeName::checkTimeType);
        }
    }

    private void addColumn(SourceProperty property, String allowedValues, Set<String> allowedBaseTypes)
    {
        addColumn(property, allowedValues, createTypeCheck(allowedBaseTypes));
    }

    private void addColumn(SourceProperty property, String allowedValues, Consumer<ColumnTypeName> typeCheck)
    {
        String name = declaration.findText(property).orElse(property.getSqlName());
        columns.put(property, resolveTypedColumn(property, name, allowedValues, typeCheck));
    }

    private ColumnReference resolveTypedColumn(SourceProperty property, String name, String allowedValues, Consumer<ColumnTypeName> typeCheck)
    {
        ColumnReference column = resolveColumn(property, name);
        try {
            typeCheck.accept(column.getTypeName());
        }
        catch (RetentionException _) {
            throw invalidDeclaration("The column %s, as %s, must hold %s".formatted(SqlText.quoteValue(name), property.getSqlName(), allowedValues));
        }
        return column;
    }

    private static Consumer<ColumnTypeName> createTypeCheck(Set<String> allowedBaseTypes)
    {
        return type -> {
            if (!allowedBaseTypes.contains(type.getBaseName())) {
                throw invalidArgument("Unsupported type: " + type.name());
            }
        };
    }

    private PartitionKey resolvePartitionKey()
    {
        if (declaration.isSet(PARTITION_COLUMNS)) {
            return PartitionKey.ofParts(resolvePartitionParts());
        }
        ColumnReference eventTime = getColumn(EVENT_TIME);
        Optional<String> name = declaration.findText(PARTITION_COLUMN);
        if (name.isEmpty()) {
            return PartitionKey.ofEventTime(eventTime, declaration.getTimeEncoding());
        }
        if (resolveColumn(PARTITION_COLUMN, name.orElseThrow()).equals(eventTime)) {
            columns.put(PARTITION_COLUMN, eventTime);
            return PartitionKey.ofColumn(eventTime, declaration.getTimeEncoding());
        }
        addColumn(PARTITION_COLUMN, "dates, timestamps, date text or yyyymmdd integers", PARTITION_TYPES);
        return PartitionKey.ofColumn(getColumn(PARTITION_COLUMN), Optional.empty());
    }

    private List<ColumnReference> resolvePartitionParts()
    {
        List<ColumnReference> parts = new ArrayList<>();
        for (String name : declaration.getNames(PARTITION_COLUMNS)) {
            ColumnReference part = resolveTypedColumn(PARTITION_COLUMNS, name, "integers or digits as text", createTypeCheck(PARTITION_PART_TYPES));
            if (parts.contains(part)) {
                throw invalidDeclaration("partition_columns names %s twice. Name the year, the month and the day".formatted(SqlText.quoteValue(name)));
            }
            parts.add(part);
        }
        return parts;
    }

    private List<ColumnReference> resolveSegments()
    {
        Set<String> reservedNames = getReservedNames();
        List<ColumnReference> resolved = new ArrayList<>();
        for (String name : declaration.getNames(SEGMENTS)) {
            ColumnReference column = resolveColumn(SEGMENTS, name);
            if (resolved.contains(column)) {
                throw invalidDeclaration("segments names %s twice. Name it once".formatted(SqlText.quoteValue(name)));
            }
            if (resolved.stream().anyMatch(other -> other.name().equalsIgnoreCase(column.name()))) {
                throw invalidDeclaration("segments has two columns called %s, one of them %s. Rename one in a view, which can then be the source"
                        .formatted(SqlText.quoteValue(column.name()), SqlText.quoteValue(name)));
            }
            if (reservedNames.contains(column.name().toLowerCase(ENGLISH))) {
                throw createReservedSegmentNameException(name);
            }
            if (!column.type().isOrderable()) {
                throw invalidDeclaration("segments needs columns that can be ordered, and %s cannot be".formatted(SqlText.quoteValue(name)));
            }
            resolved.add(column);
        }
        return List.copyOf(resolved);
    }

    private Set<String> getReservedNames()
    {
        List<AnalysisSpec> specs = new ArrayList<>(declaration.getStoredViewSpecs());
        specs.add(UsersSpec.TYPE.createSpec(declaration.getAnalysisOptions()));

        Set<String> names = new HashSet<>(INPUT_COLUMN_NAMES);
        if (hasColumn(SourceProperty.EVENT_NAME)) {
            names.addAll(NAMED_EVENT_COLUMN_NAMES);
        }
        for (AnalysisSpec spec : specs) {
            names.addAll(spec.getReservedColumnNames());
            for (ResultColumn column : spec.getResultColumns()) {
                column.completeVariant().ifPresent(variant -> names.add(variant.name()));
            }
        }
        return names;
    }

    private ColumnReference resolveColumn(SourceProperty property, String name)
    {
        return ColumnReference.resolve(tableColumns, name).orElseThrow(() -> {
            String hint = EVENT_FLAGS.contains(property)
                    ? "The flags is_start and is_return go together, and a view can add them"
                    : "DESCRIBE lists its columns";
            return invalidDeclaration("The source %s has no column %s, which the property %s stands for. %s"
                    .formatted(declaration.getSource(), SqlText.quoteValue(name), property.getSqlName(), hint));
        });
    }
}
