package io.trinoretention.plugin.declaration;

import io.trino.spi.session.PropertyMetadata;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;
import io.trinoretention.core.SqlNamed;

import java.util.List;
import java.util.Map;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.RetentionException.invalidDeclaration;

/**
 * The properties of a declaration. Their values are names and literals, never SQL.
 */
public enum SourceProperty
        implements SqlNamed
{
    SOURCE("source", String.class, "The table or view of events, as catalog.schema.name"),
    USER_ID("user_id", String.class, "The column of the user's id. Default: user_id"),
    EVENT_TIME("event_time", String.class, "The column of the event's time. Default: event_time"),
    TIME_ENCODING("time_encoding", String.class, "For numbers or digits in event_time: epoch_seconds, epoch_millis, epoch_micros or yyyymmdd"),
    END_TIME("end_time", String.class, "For subscriptions: the column of the first day without the subscription. NULL is still running"),
    PAID_THROUGH("paid_through", String.class, "For subscriptions, in place of end_time: the column of the last day with the subscription"),
    IS_START("is_start", String.class, "The boolean column that says whether an event can put a user in a cohort. Default: is_start, if there is one"),
    IS_RETURN("is_return", String.class, "The boolean column that says whether an event counts as coming back. Default: is_return, if there is one"),
    EVENT_NAME("event_name", String.class, "The text column of event names, for the views of named events"),
    START_EVENTS("start_events", List.class, "In place of is_start: the names of the events that can put a user in a cohort. Default: any event"),
    RETURN_EVENTS("return_events", List.class, "In place of is_return: the names of the events that count as coming back. Default: any event"),
    AMOUNT("amount", String.class, "A numeric column to add up, such as revenue"),
    SEGMENTS("segments", List.class, "The columns to break results down by"),
    TIME_ZONE("time_zone", String.class, "The zone in which days are cut. Times without a zone are then UTC"),
    PARTITION_COLUMN("partition_column", String.class, "The column by whose day the source is partitioned. Default: event_time"),
    PARTITION_COLUMNS("partition_columns", List.class, "Instead of partition_column: the columns of the year, the month and the day"),
    TABLE_FLAG("table_flag", String.class, "For a view that unites two tables that expire separately: the boolean column that tells them apart"),
    WHOLE_DAYS("whole_days", Boolean.class, "Whether the source only ever gets whole days. Default: false"),
    STORE("store", String.class, "The Iceberg table that the views read once it exists, as catalog.schema.name"),
    SOURCE_TTL("source_ttl", String.class, "The age at which the source expires partitions, such as '90d', or 'none' if it never does"),
    KEEP_IDS("keep_ids", Boolean.class, "Whether the store also keeps each user's id, for the view user_ids. Default: false"),
    SHARDS("shards", Integer.class, "The first number of shards. Default: automatic"),
    MAX_DAYS("max_days", Integer.class, "The last offset of retention_daily. Default: 30"),
    MAX_WEEKS("max_weeks", Integer.class, "The last offset of retention_weekly. Default: 26"),
    MAX_MONTHS("max_months", Integer.class, "The last offset of retention_monthly. Default: 24"),
    // not of type date, because SHOW CREATE SCHEMA cannot print a date literal
    SINCE("since", String.class, "As in retention(), but as text such as '2024-03-01'"),
    COHORTS("cohorts", String.class, "As in retention()"),
    MODE("mode", String.class, "As in retention()"),
    SEGMENT_VALUE("segment_value", String.class, "As in retention()"),
    WEEK_START("week_start", String.class, "As in retention()");

    private static final Map<Class<?>, Type> SQL_TYPES = Map.of(
            String.class, VARCHAR,
            Boolean.class, BOOLEAN,
            Integer.class, INTEGER,
            List.class, new ArrayType(VARCHAR));

    private final String sqlName;
    private final Class<?> javaType;
    private final String description;

    SourceProperty(String sqlName, Class<?> javaType, String description)
    {
        this.sqlName = sqlName;
        this.javaType = javaType;
        this.description = description;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    /**
     * The metadata has no default value, so that a declaration stores and shows only the properties that were set.
     */
    public PropertyMetadata<?> toMetadata()
    {
        return createMetadata(javaType);
    }

    void checkType(Object value)
    {
        boolean hasInvalidElement = value instanceof List<?> elements && !elements.stream().allMatch(String.class::isInstance);
        if (!javaType.isInstance(value) || hasInvalidElement) {
            throw invalidDeclaration("%s must be of type %s, but is %s".formatted(getSqlName(), SQL_TYPES.get(javaType).getDisplayName(), value));
        }
    }

    private <T> PropertyMetadata<T> createMetadata(Class<T> valueClass)
    {
        return new PropertyMetadata<>(getSqlName(), description, SQL_TYPES.get(valueClass), valueClass, null, false, valueClass::cast, value -> value);
    }
}
