package io.trinoretention.plugin.declaration;

import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.store.SourceTtl;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.core.store.refresh.LedgerUpdate;
import io.trinoretention.core.time.EventTimes;
import io.trinoretention.core.time.TimeEncoding;
import io.trinoretention.plugin.sql.Sql;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static java.util.Locale.ENGLISH;

/**
 * The properties of a source, validated as far as possible without access to any table.
 */
public final class SourceDeclaration
{
    private static final String NAME_PART = "(\"(?:[^\"]|\"\")++\"|[^.\"][^.]*+)";
    private static final Pattern TABLE_NAME = Pattern.compile(String.join("\\.", NAME_PART, NAME_PART, NAME_PART));
    // Each shard is grouped again by segment, and too many groups disable partial aggregation
    private static final int DEFAULT_SHARD_COUNT_WITH_SEGMENTS = 16;
    // The properties that are passed to the analysis parameter of the same name
    private static final Map<SourceProperty, Parameter<?>> OPTION_PARAMETERS = Map.of(
            SourceProperty.SINCE, CommonParameters.SINCE,
            SourceProperty.COHORTS, RetentionSpec.COHORTS,
            SourceProperty.MODE, RetentionSpec.MODE,
            SourceProperty.SEGMENT_VALUE, CommonParameters.SEGMENT_VALUE,
            SourceProperty.WEEK_START, CommonParameters.WEEK_START);

    private final Map<SourceProperty, Object> values;
    private final CatalogSchemaTableName source;
    private final Optional<CatalogSchemaTableName> store;
    private final Optional<ZoneId> timeZone;
    private final Optional<TimeEncoding> timeEncoding;
    private final SourceTtl sourceTtl;
    private final EventRoles eventRoles;
    private final int shardCount;
    private final List<Long> maxOffsets;
    private final AnalysisArguments analysisOptions;
    private final List<AnalysisSpec.Mergeable> storedViewSpecs;

    public static SourceDeclaration of(Map<String, Object> properties)
    {
        Map<SourceProperty, Object> values = new EnumMap<>(SourceProperty.class);
        properties.forEach((name, value) -> {
            SourceProperty property = SqlText.parseEnum(SourceProperty.class, "The name of a property", name);
            if (value != null) {
                property.checkType(value);
                values.put(property, value);
            }
        });
        return new SourceDeclaration(values);
    }

    private SourceDeclaration(Map<SourceProperty, Object> values)
    {
        this.values = values;
        if (isSubscription()) {
            SubscriptionProperties.check(values);
        }
        this.store = parseTableName(SourceProperty.STORE);
        this.source = parseTableName(SourceProperty.SOURCE).orElseThrow(() -> invalidDeclaration(
                "A schema here declares a source of events, and needs the property source, as in WITH (source = 'hive.app.events')"));
        if (store.equals(Optional.of(source))) {
            throw invalidDeclaration("store names the source itself. Name a new Iceberg table");
        }
        this.timeZone = findText(SourceProperty.TIME_ZONE).map(name -> EventTimes.parseZone("time_zone", name));
        this.timeEncoding = findText(SourceProperty.TIME_ENCODING).map(name -> SqlText.parseEnum(TimeEncoding.class, "time_encoding", name));
        this.sourceTtl = findText(SourceProperty.SOURCE_TTL).map(SourceTtl::parse).orElse(SourceTtl.UNSET);
        checkPartitionColumns();
        this.eventRoles = new EventRoles(parseEventNames(SourceProperty.START_EVENTS), parseEventNames(SourceProperty.RETURN_EVENTS));
        // subscriptions are few rows that expand to large values
        boolean prefersManyShards = isSubscription() || getNames(SourceProperty.SEGMENTS).isEmpty();
        int defaultShardCount = prefersManyShards ? UserKey.DEFAULT_SHARD_COUNT : DEFAULT_SHARD_COUNT_WITH_SEGMENTS;
        this.shardCount = parseInteger(SourceProperty.SHARDS, defaultShardCount, 1, LedgerUpdate.MAX_SHARDS);
        this.maxOffsets = List.of(
                parseMaxOffset(SourceProperty.MAX_DAYS, 30),
                parseMaxOffset(SourceProperty.MAX_WEEKS, 26),
                parseMaxOffset(SourceProperty.MAX_MONTHS, 24));
        this.analysisOptions = parseAnalysisOptions();
        this.storedViewSpecs = StoredViews.createSpecs(analysisOptions, maxOffsets);
    }

    /**
     * Returns the properties that were set explicitly.
     */
    public Map<String, Object> getProperties()
    {
        Map<String, Object> properties = new LinkedHashMap<>();
        values.forEach((property, value) -> properties.put(property.getSqlName(), value));
        return properties;
    }

    /**
     * Returns a statement that creates this declaration as {@code schema}.
     */
    public String toCreateStatement(CatalogSchemaName schema)
    {
        List<Sql> assignments = new ArrayList<>();
        values.forEach((property, value) -> assignments.add(Sql.join(" = ", List.of(Sql.identifier(property.getSqlName()), toLiteral(value)))));
        return Sql.template(
                        """
                        CREATE SCHEMA ${catalog}.${schema} WITH (
                            ${properties})
                        """)
                .bind("catalog", Sql.identifier(schema.getCatalogName()))
                .bind("schema", Sql.identifier(schema.getSchemaName()))
                .bind("properties", Sql.join(",\n", assignments))
                .build()
                .toString();
    }

    public CatalogSchemaTableName getSource()
    {
        return source;
    }

    public Optional<CatalogSchemaTableName> getStore()
    {
        return store;
    }

    public Optional<ZoneId> getTimeZone()
    {
        return timeZone;
    }

    public Optional<TimeEncoding> getTimeEncoding()
    {
        return timeEncoding;
    }

    public SourceTtl getSourceTtl()
    {
        return sourceTtl;
    }

    /**
     * Returns {@code start_events} and {@code return_events}. They are not among the analysis options, because the views' input has the roles already.
     */
    public EventRoles getEventRoles()
    {
        return eventRoles;
    }

    public int getShardCount()
    {
        return shardCount;
    }

    /**
     * Returns {@code max_days}, {@code max_weeks} and {@code max_months}.
     */
    public List<Long> getMaxOffsets()
    {
        return maxOffsets;
    }

    /**
     * Returns the arguments that the analyses of all views share.
     */
    public AnalysisArguments getAnalysisOptions()
    {
        return analysisOptions;
    }

    /**
     * Returns the spec for each of {@link StoredViews#NAMES}.
     */
    public List<AnalysisSpec.Mergeable> getStoredViewSpecs()
    {
        return storedViewSpecs;
    }

    public AnalysisSpec.Mergeable getStoredViewSpec(String viewName)
    {
        return storedViewSpecs.get(StoredViews.NAMES.indexOf(viewName));
    }

    public boolean isSubscription()
    {
        return isSet(SourceProperty.END_TIME) || isSet(SourceProperty.PAID_THROUGH);
    }

    public boolean isEnabled(SourceProperty property)
    {
        return (boolean) values.getOrDefault(property, false);
    }

    public boolean isSet(SourceProperty property)
    {
        return values.containsKey(property);
    }

    Optional<String> findText(SourceProperty property)
    {
        return Optional.ofNullable((String) values.get(property));
    }

    List<String> getNames(SourceProperty property)
    {
        List<?> names = (List<?>) values.getOrDefault(property, List.of());
        return names.stream()
                .map(String.class::cast)
                .toList();
    }

    private static Sql toLiteral(Object value)
    {
        return switch (value) {
            case String text -> Sql.quoteLiteral(text);
            case Boolean flag -> Sql.literal(flag);
            case Integer number -> Sql.literal(number);
            case List<?> elements -> Sql.array(elements.stream().map(SourceDeclaration::toLiteral).toList());
            default -> throw new IllegalArgumentException("Unsupported property value: " + value);
        };
    }

    private void checkPartitionColumns()
    {
        if (!isSet(SourceProperty.PARTITION_COLUMNS)) {
            return;
        }
        if (isSet(SourceProperty.PARTITION_COLUMN)) {
            throw invalidDeclaration("partition_column and partition_columns cannot both be set. Remove one of them");
        }
        List<String> names = getNames(SourceProperty.PARTITION_COLUMNS);
        if (names.size() != 3) {
            throw invalidDeclaration("partition_columns must name exactly the year, the month and the day, as in ARRAY['year', 'month', 'day'], but is %s"
                    .formatted(toLiteral(names)));
        }
    }

    private AnalysisArguments parseAnalysisOptions()
    {
        AnalysisArguments options = AnalysisArguments.empty();
        for (SourceProperty property : values.keySet()) {
            Parameter<?> parameter = OPTION_PARAMETERS.get(property);
            if (parameter != null) {
                options = options.withText(parameter, findText(property).orElseThrow());
            }
        }
        return options.withOptional(CommonParameters.AMOUNT, findText(SourceProperty.AMOUNT));
    }

    private List<String> parseEventNames(SourceProperty property)
    {
        if (isSet(property) && !isSet(SourceProperty.EVENT_NAME)) {
            throw invalidDeclaration("%s needs the property event_name, as in event_name = 'event_name'".formatted(property.getSqlName()));
        }
        if (isSet(property) && getNames(property).isEmpty()) {
            throw invalidDeclaration("%s must have one or more event names, but is empty. Leave it out for any event".formatted(property.getSqlName()));
        }
        return getNames(property);
    }

    private long parseMaxOffset(SourceProperty property, int defaultValue)
    {
        return parseInteger(property, defaultValue, 0, RetentionSpec.MAX_OFFSET_LIMIT);
    }

    private int parseInteger(SourceProperty property, int defaultValue, int minValue, int maxValue)
    {
        int value = (int) values.getOrDefault(property, defaultValue);
        if (value < minValue || value > maxValue) {
            throw invalidDeclaration("%s must be from %s to %s, but is %s".formatted(property.getSqlName(), minValue, SqlText.formatNumber(maxValue), value));
        }
        return value;
    }

    private Optional<CatalogSchemaTableName> parseTableName(SourceProperty property)
    {
        return findText(property).map(name -> {
            Matcher parts = TABLE_NAME.matcher(name.strip().toLowerCase(ENGLISH));
            if (!parts.matches()) {
                throw invalidDeclaration("%s must be catalog.schema.name, with double quotes around a part that has a dot, but is %s"
                        .formatted(property.getSqlName(), SqlText.quoteValue(name)));
            }
            return new CatalogSchemaTableName(unquoteIdentifier(parts.group(1)), unquoteIdentifier(parts.group(2)), unquoteIdentifier(parts.group(3)));
        });
    }

    private static String unquoteIdentifier(String part)
    {
        return part.startsWith("\"") ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }
}
