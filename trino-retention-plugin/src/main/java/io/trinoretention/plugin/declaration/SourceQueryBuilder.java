package io.trinoretention.plugin.declaration;

import com.google.common.collect.Streams;
import io.trino.spi.type.BigintType;
import io.trino.spi.type.DecimalType;
import io.trino.spi.type.DoubleType;
import io.trino.spi.type.IntegerType;
import io.trino.spi.type.Type;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.plugin.sql.Sql;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_MICROS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_MILLIS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_SECONDS;
import static io.trinoretention.core.time.TimeEncoding.YYYYMMDD;
import static io.trinoretention.plugin.declaration.SourceProperty.AMOUNT;
import static io.trinoretention.plugin.declaration.SourceProperty.EVENT_TIME;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_RETURN;
import static io.trinoretention.plugin.declaration.SourceProperty.IS_START;
import static io.trinoretention.plugin.declaration.SourceProperty.TABLE_FLAG;
import static io.trinoretention.plugin.declaration.SourceProperty.USER_ID;
import static java.util.stream.Collectors.joining;

/**
 * Builds the SQL that reads the table or view of a declared source.
 */
public record SourceQueryBuilder(ResolvedSource source)
{
    /**
     * The latest date in any time zone.
     */
    public static final Sql MAX_CURRENT_DATE = Sql.of("CAST(current_timestamp AT TIME ZONE '+14:00' AS date)");

    /**
     * Returns the source under fixed column names. Trino prunes the columns that a query does not use.
     */
    public Sql selectEvents()
    {
        Sql partitionId = Sql.call("retention_partition", getPartitionDay(), getTableFlag());

        List<Sql> columns = new ArrayList<>();
        columns.add(getUserId().as("user_id"));
        columns.add(getEventTime().as("event_time"));
        columns.add(getEventDay().as("event_day"));
        columns.add(partitionId.as("partition_id"));
        EventRoles roles = source.getDeclaration().getEventRoles();
        columns.add(findExpression(IS_START).orElse(matchEventNames(roles.startEvents())).as("is_start"));
        columns.add(findExpression(IS_RETURN).orElse(matchEventNames(roles.returnEvents())).as("is_return"));
        source.findColumn(SourceProperty.EVENT_NAME).ifPresent(_ -> columns.add(getEventName().as("event_name")));
        findExpression(AMOUNT).ifPresent(amount -> columns.add(amount.as("amount")));
        Streams.forEachPair(
                source.getSegments().stream(),
                source.getSegmentAliases().stream(),
                (segment, alias) -> columns.add(segment.expression().as(alias)));
        return Sql.template(
                        """
                        SELECT
                            ${columns}
                        FROM ${table}
                        """)
                .bind("columns", Sql.join(",\n", columns))
                .bind("table", getRelation())
                .build();
    }

    /**
     * Returns the aggregates {@code start_activity}, {@code return_activity} and {@code amounts} over {@link #selectEvents}.
     * Without event flags, {@code start_activity} contains every event.
     */
    public Sql createAggregates()
    {
        Sql nullValue = Sql.cast(Sql.NULL, VARBINARY);
        Sql startActivity = Sql.of("retention_activity(user_id, event_time)");
        Sql returnActivity = nullValue;
        if (source.hasRoles()) {
            startActivity = Sql.of("retention_activity(user_id, event_time) FILTER (WHERE is_start)");
            returnActivity = Sql.of("retention_activity(user_id, event_time) FILTER (WHERE is_return)");
        }
        Sql amounts = source.hasColumn(AMOUNT) ? Sql.of("retention_amounts(user_id, event_time, amount)") : nullValue;
        return Sql.join(",\n", List.of(startActivity.as("start_activity"), returnActivity.as("return_activity"), amounts.as("amounts")));
    }

    /**
     * Returns the source for a FROM clause. The other expressions of this class are valid on it.
     */
    public Sql getRelation()
    {
        // without an alias, Trino would resolve a path whose first part is the name of the table as a column of that table
        return Sql.quoteIdentifier(source.getDeclaration().getSource()).as("$source");
    }

    /**
     * Returns the event name as a varchar, which is NULL unless {@code event_name} is declared.
     */
    public Sql getEventName()
    {
        return source.findColumn(SourceProperty.EVENT_NAME)
                .map(column -> castTo(column, VARCHAR))
                .orElse(Sql.cast(Sql.NULL, VARCHAR));
    }

    public Sql getUserId()
    {
        return source.getColumn(USER_ID).expression();
    }

    /**
     * Returns the event time, decoded and in the declared time zone. It is unparsed text if neither applies to a text column.
     */
    public Sql getEventTime()
    {
        return getTime(source.getColumn(EVENT_TIME));
    }

    Sql getTime(ColumnReference column)
    {
        Optional<ZoneId> zone = source.getTimeZone(column);
        Sql time = convertTime(column, zone);
        boolean isConverted = source.getDeclaration().getTimeEncoding().isPresent() || zone.isPresent();
        return isConverted ? ignoreFailureWithoutUser(column, time) : time;
    }

    /**
     * Returns the epoch day of the event time, or 0 if it is missing.
     */
    public Sql getEventDay()
    {
        Sql day = Sql.call("retention_day", convertTime(source.getColumn(EVENT_TIME), source.getEventTimeZone()));
        return replaceNullWithZero(ignoreFailureWithoutUser(source.getColumn(EVENT_TIME), day));
    }

    /**
     * Returns the epoch day of the partition as a bigint, or 0 if it is undated. The expression reads only the columns of the partition key,
     * so Trino evaluates it once per page for a single partition column. An invalid event time yields 0, because reading the event time reports it.
     */
    public Sql getPartitionDay()
    {
        return replaceNullWithZero(getNullablePartitionDay());
    }

    /**
     * Like {@link #getPartitionDay}, but may be NULL for an undated row. Hive prunes no partition by a predicate that has {@code coalesce}.
     */
    public Sql getNullablePartitionDay()
    {
        PartitionKey key = source.getPartitionKey();
        ColumnReference column = key.columns().getFirst();
        if (key.kind() != PartitionKey.Kind.PARTS && column.equals(source.getColumn(EVENT_TIME))) {
            if (key.kind() == PartitionKey.Kind.TEXT && getPartitionZone().isEmpty()) {
                return Sql.call("retention_text_day", castTo(column, VARCHAR));
            }
            Sql day = Sql.call("retention_day", convertTime(column, getPartitionZone()));
            return replaceNullWithZero(canTimeBeInvalid(column) ? Sql.call("try", day) : day);
        }
        return switch (key.kind()) {
            case DATE, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE -> Sql.call("retention_day", convertToZone(column.expression(), getPartitionZone()));
            case TEXT -> Sql.call("retention_partition_day", castTo(column, VARCHAR), quoteName(column));
            case YYYYMMDD -> Sql.call("retention_partition_day", castTo(column, BIGINT), quoteName(column));
            case PARTS -> combineParts(key.columns());
            case EPOCH_SECONDS, EPOCH_MILLIS, EPOCH_MICROS, ENCODED_TEXT -> throw new IllegalStateException("Only event_time can be encoded: " + key);
        };
    }

    /**
     * Returns {@code table_flag} as a boolean that is never NULL.
     */
    public Sql getTableFlag()
    {
        return findExpression(TABLE_FLAG)
                .map(flag -> Sql.call("coalesce", flag, Sql.FALSE))
                .orElse(Sql.FALSE);
    }

    private Sql matchEventNames(List<String> eventNames)
    {
        if (EventRoles.matchesAny(eventNames)) {
            return Sql.TRUE;
        }
        return Sql.template("${event_name} IN (${names})")
                .bind("event_name", getEventName())
                .bind("names", Sql.join(", ", eventNames.stream().map(Sql::quoteLiteral).toList()))
                .build();
    }

    private Optional<ZoneId> getPartitionZone()
    {
        PartitionKey key = source.getPartitionKey();
        if (key.isEventTime()) {
            return source.getEventTimeZone();
        }
        // Iceberg's day transform is in UTC too
        return key.kind() == PartitionKey.Kind.TIMESTAMP_WITH_TIME_ZONE ? Optional.of(ZoneId.of("UTC")) : Optional.empty();
    }

    private Sql convertTime(ColumnReference column, Optional<ZoneId> zone)
    {
        Sql time = source.getDeclaration().getTimeEncoding()
                .map(encoding -> Sql.call("retention_decode_time", castToEncodedType(column), Sql.quoteLiteral(encoding.getSqlName()), quoteName(column)))
                .orElse(column.expression());
        return convertToZone(time, zone);
    }

    private static Sql castToEncodedType(ColumnReference column)
    {
        return switch (column.type()) {
            case IntegerType _, BigintType _ -> castTo(column, BIGINT);
            case DecimalType decimal when decimal.isShort() && decimal.getScale() == 0 -> castTo(column, BIGINT);
            case DoubleType _ -> column.expression();
            // unlike a cast to a number, this neither rounds nor overflows
            default -> castTo(column, VARCHAR);
        };
    }

    private static Sql combineParts(List<ColumnReference> parts)
    {
        List<Sql> numbers = parts.stream()
                .map(SourceQueryBuilder::convertPart)
                .toList();
        String names = parts.stream()
                .map(ColumnReference::getFullName)
                .collect(joining(", "));
        return Sql.call("retention_partition_day", Sql.join(", ", numbers), Sql.quoteLiteral(names));
    }

    private static Sql convertPart(ColumnReference part)
    {
        return part.getTypeName().isText() ? Sql.call("retention_partition_part", castTo(part, VARCHAR), quoteName(part)) : castTo(part, BIGINT);
    }

    private static Sql convertToZone(Sql time, Optional<ZoneId> zone)
    {
        return zone.map(target -> Sql.call("retention_time", time, Sql.quoteLiteral(target.getId()))).orElse(time);
    }

    private static Sql castTo(ColumnReference column, Type type)
    {
        return column.type().equals(type) ? column.expression() : Sql.cast(column.expression(), type);
    }

    private static Sql quoteName(ColumnReference column)
    {
        return Sql.quoteLiteral(column.getFullName());
    }

    private static Sql replaceNullWithZero(Sql day)
    {
        return Sql.call("coalesce", day, Sql.literal(0));
    }

    // A row without a user is skipped, so its time may be invalid
    private Sql ignoreFailureWithoutUser(ColumnReference timeColumn, Sql conversion)
    {
        if (!canTimeBeInvalid(timeColumn)) {
            return conversion;
        }
        return Sql.template("coalesce(try(${conversion}), if(retention_key(${user_id}) IS NOT NULL, ${conversion}))")
                .bind("conversion", conversion)
                .bind("user_id", getUserId())
                .build();
    }

    private boolean canTimeBeInvalid(ColumnReference timeColumn)
    {
        return source.getDeclaration().getTimeEncoding().isPresent() || timeColumn.getTypeName().isText();
    }

    private Optional<Sql> findExpression(SourceProperty property)
    {
        return source.findColumn(property).map(ColumnReference::expression);
    }
}
