package io.trinoretention.plugin.store;

import com.google.common.collect.Streams;
import io.trino.spi.type.Type;
import io.trinoretention.plugin.declaration.PartitionKey;
import io.trinoretention.plugin.declaration.PartitionKey.Kind;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceQueryBuilder;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.sql.SqlTemplate;

import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

import static io.trino.spi.type.DateType.DATE;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_MICROS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_MILLIS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_SECONDS;
import static io.trinoretention.core.time.TimeEncoding.YYYYMMDD;

/**
 * Turns days into predicates on the bare partition columns, which are the only ones that prune files.
 */
final class PartitionBounds
{
    // Every time before this day may be undated, in some time zone
    private static final long FIRST_DATED_DAY = 3;

    private final PartitionKey key;
    private final Sql partitionDay;
    // How far a day in the column's own terms can be from the partition's
    private final int marginDays;

    PartitionBounds(ResolvedSource source, boolean hasUtcTimestamps)
    {
        this.key = source.getPartitionKey();
        this.partitionDay = new SourceQueryBuilder(source).getNullablePartitionDay();
        boolean isZoned = key.isEventTime() && source.getDeclaration().getTimeZone().isPresent() && key.kind() != Kind.DATE;
        this.marginDays = isZoned || (key.kind() == Kind.TIMESTAMP_WITH_TIME_ZONE && !hasUtcTimestamps) ? 1 : 0;
    }

    /**
     * Returns a predicate that is always true, but that satisfies {@code query-partition-filter-required}. A store must see every partition.
     */
    Sql matchAll()
    {
        return Sql.template("retention_partition(0, ${column} IS NULL) >= 0").bind("column", key.columns().getFirst().expression()).build();
    }

    /**
     * Returns a predicate that is never NULL, and true for at least the undated partition and those after {@code day}.
     */
    Sql matchAfter(long day)
    {
        if (key.kind() == Kind.TEXT || key.kind() == Kind.ENCODED_TEXT || key.kind() == Kind.PARTS) {
            return Sql.template("(${partition_day} IS NULL OR ${partition_day} < 1 OR ${partition_day} > ${day})")
                    .bind("partition_day", partitionDay)
                    .bind("day", Sql.literal(day))
                    .build();
        }
        return Sql.template("(${column} IS NULL OR ${column} < ${first_dated} OR ${column} >= ${start})")
                .bind("column", key.columns().getFirst().expression())
                .bind("first_dated", toColumnValue(Sql.bigintLiteral(FIRST_DATED_DAY)))
                .bind("start", toColumnValue(Sql.bigintLiteral(Math.max(day + 1 - marginDays, 0))))
                .build();
    }

    /**
     * Returns for each partition column a value that no row from {@code firstDay} through {@code lastDay} is below.
     *
     * @param firstDay an expression, which may be far before any real day
     */
    List<Sql> getLowerBounds(Sql firstDay, long lastDay, Sql ledger)
    {
        // text can carry an offset of its own
        int margin = key.kind() == Kind.TEXT ? 2 * marginDays : marginDays;
        Sql day = Sql.template("greatest(${day} - ${margin}, 0)").bind("day", firstDay).bind("margin", Sql.literal(margin)).build();
        return switch (key.kind()) {
            case DATE, TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE, YYYYMMDD, EPOCH_SECONDS, EPOCH_MILLIS, EPOCH_MICROS -> List.of(toColumnValue(day));
            case TEXT -> List.of(Sql.call("retention_date_lower_bound", ledger, day));
            case ENCODED_TEXT -> List.of(Sql.quoteLiteral(""));
            case PARTS -> getPartLowerBounds(toDate(day), Sql.literal(LocalDate.ofEpochDay(Math.max(lastDay, 0))));
        };
    }

    // A month or a day is bounded only if the range lies within one year or one month
    private List<Sql> getPartLowerBounds(Sql firstDate, Sql lastDate)
    {
        List<Sql> numbers = Stream.of(
                        Sql.template("year(${first})").bind("first", firstDate),
                        Sql.template("if(year(${first}) = year(${last}), month(${first}), 0)").bind("first", firstDate).bind("last", lastDate),
                        Sql.template("if(date_trunc('month', ${first}) = date_trunc('month', ${last}), day(${first}), 0)")
                                .bind("first", firstDate)
                                .bind("last", lastDate))
                .map(SqlTemplate::build)
                .toList();
        // a padded number is not after a larger one, whether that is padded or not
        return Streams.zip(key.columns().stream(), numbers.stream(), (column, number) -> column.getTypeName().isText()
                        ? Sql.call("format", Sql.of("'%02d'"), number)
                        : number)
                .toList();
    }

    private Sql toColumnValue(Sql day)
    {
        Type type = key.columns().getFirst().type();
        return switch (key.kind()) {
            case DATE -> toDate(day);
            case TIMESTAMP -> Sql.cast(toDate(day), type);
            case TIMESTAMP_WITH_TIME_ZONE -> Sql.cast(Sql.call("date_add", Sql.of("'day'"), day, Sql.of("TIMESTAMP '1970-01-01 00:00:00 UTC'")), type);
            case YYYYMMDD -> Sql.template("CAST(replace(CAST(${date} AS varchar), '-') AS bigint)").bind("date", toDate(day)).build();
            case EPOCH_SECONDS -> multiply(day, TimeUnit.DAYS.toSeconds(1));
            case EPOCH_MILLIS -> multiply(day, TimeUnit.DAYS.toMillis(1));
            case EPOCH_MICROS -> multiply(day, TimeUnit.DAYS.toMicros(1));
            case TEXT, ENCODED_TEXT, PARTS -> throw new IllegalStateException("A day is no single value of " + key.kind());
        };
    }

    private static Sql toDate(Sql day)
    {
        return Sql.call("date_add", Sql.of("'day'"), day, Sql.of("DATE '1970-01-01'"));
    }

    private static Sql multiply(Sql day, long factor)
    {
        return Sql.template("${day} * ${factor}").bind("day", day).bind("factor", Sql.bigintLiteral(factor)).build();
    }
}
