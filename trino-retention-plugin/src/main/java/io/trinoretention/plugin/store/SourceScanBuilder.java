package io.trinoretention.plugin.store;

import com.google.common.collect.Streams;
import io.trinoretention.core.store.event.DateTextFormat;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.plugin.declaration.ColumnReference;
import io.trinoretention.plugin.declaration.PartitionKey;
import io.trinoretention.plugin.declaration.PartitionKey.Kind;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.declaration.SourceQueryBuilder;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_MICROS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_MILLIS;
import static io.trinoretention.core.time.TimeEncoding.EPOCH_SECONDS;
import static io.trinoretention.core.time.TimeEncoding.YYYYMMDD;
import static java.util.stream.Collectors.toCollection;

/**
 * Builds the two passes of a refresh over its source: the count of rows by partition and file, and the scan of the partitions that have changed.
 */
final class SourceScanBuilder
{
    private static final Sql PATH = Sql.quoteIdentifier("$path");
    private static final Sql ZERO = Sql.bigintLiteral(0);

    private final ResolvedSource source;
    private final SourceQueryBuilder sourceQuery;
    private final PartitionKey key;
    private final PartitionBounds bounds;
    private final boolean isIceberg;
    // Whether a partition has too many values to list, so that a range stands for them
    private final boolean usesRanges;

    SourceScanBuilder(ResolvedSource source)
    {
        this.source = source;
        this.sourceQuery = new SourceQueryBuilder(source);
        this.key = source.getPartitionKey();
        this.isIceberg = source.hasHiddenColumn("$path") && !source.hasHiddenColumn("$file_size");
        this.bounds = new PartitionBounds(source, isIceberg);
        boolean isHivePartitionKey = !key.isEventTime() && !isIceberg && source.hasHiddenColumn("$partition");
        this.usesRanges = switch (key.kind()) {
            case DATE, YYYYMMDD, PARTS -> false;
            case TEXT -> key.isEventTime() || isIceberg;
            case TIMESTAMP, TIMESTAMP_WITH_TIME_ZONE, EPOCH_SECONDS, EPOCH_MILLIS, EPOCH_MICROS, ENCODED_TEXT -> !isHivePartitionKey;
        };
    }

    /**
     * Whether an undated row has no time for certain. Text and numbers may be unreadable instead, which only a scan reports.
     */
    boolean undatedRowsHaveNoTime()
    {
        return key.isEventTime() && Set.of(Kind.DATE, Kind.TIMESTAMP, Kind.TIMESTAMP_WITH_TIME_ZONE).contains(key.kind());
    }

    /**
     * Returns all rows, with the segments and the arguments of {@code retention_entries}.
     */
    Sql selectAllRows()
    {
        return selectRows(bounds.matchAll());
    }

    /**
     * Returns one row: {@code groups}, as the planning functions take them, and {@code group_keys}, by which each group's rows are found again.
     *
     * @param expiryDay partitions up to this day are counted only as far as the ledger requires
     */
    Sql selectGroups(long expiryDay, Sql ledger, Sql request)
    {
        List<Sql> exactKeys = new ArrayList<>(List.of(Sql.of("partition_id")));
        exactKeys.addAll(getExactKeyNames());
        List<Sql> rangeKeys = usesRanges ? List.of(Sql.of("min(key_0) AS low"), Sql.of("max(key_0) AS high")) : List.of();
        return Sql.template(
                        """
                        SELECT
                            array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                            array_agg(ROW(${exact_keys}${range_names})) AS group_keys
                        FROM (
                            SELECT ${exact_keys}${range_keys}, file_version, date_format, count(*) AS row_count
                            FROM (
                                ${rows})
                            GROUP BY ${exact_keys}, file_version, date_format)
                        """)
                .bind("exact_keys", Sql.join(", ", exactKeys))
                .bind("range_keys", Sql.withLeadingCommas(rangeKeys))
                .bind("range_names", usesRanges ? Sql.of(", low, high") : Sql.EMPTY)
                .bind("rows", expiryDay == Ledger.NO_EXPIRY ? selectAllRows() : selectUnarchivedRows(expiryDay, ledger, request))
                .build();
    }

    /**
     * Returns the rows of the partitions that the plan scans, and perhaps others. Dynamic filters from the join prune the remaining files.
     */
    Sql selectChangedRows(long expiryDay, Sql ledger, Sql request)
    {
        List<Sql> exactKeys = new ArrayList<>(List.of(Sql.of("partition_id")));
        exactKeys.addAll(getExactKeyNames());
        List<Sql> conditions = exactKeys.stream()
                .map(name -> Sql.template("source.${name} = changed.${name}").bind("name", name).build())
                .collect(toCollection(ArrayList::new));
        if (usesRanges) {
            conditions.add(Sql.of("source.key_0 >= changed.low AND source.key_0 <= changed.high"));
        }
        else if (joinsOnPath()) {
            conditions.add(Sql.of("source.key_0 IS NOT NULL AND source.key_1 IS NOT NULL AND source.key_2 IS NOT NULL"));
        }
        Sql changedRows = Sql.template(
                        """
                        SELECT source.*
                        FROM (
                            ${rows}) AS source
                        JOIN (
                            SELECT ${exact_keys}${range_keys}
                            FROM (
                                ${groups})
                            CROSS JOIN UNNEST(group_keys, retention_select_groups(${ledger}, ${request}, groups))
                                AS counted (${exact_keys}${range_names}, is_selected)
                            WHERE is_selected
                            GROUP BY ${exact_keys}) AS changed
                        ON ${conditions}
                        """)
                .bind("rows", selectAllRows())
                .bind("exact_keys", Sql.join(", ", exactKeys))
                .bind("range_keys", usesRanges ? Sql.of(", min(low) AS low, max(high) AS high") : Sql.EMPTY)
                .bind("range_names", usesRanges ? Sql.of(", low, high") : Sql.EMPTY)
                .bind("groups", selectGroups(expiryDay, ledger, request))
                .bind("ledger", ledger)
                .bind("request", request)
                .bind("conditions", Sql.join(" AND ", conditions))
                .build();
        if (undatedRowsHaveNoTime()) {
            return changedRows;
        }
        // no join finds the rows whose key is NULL
        List<Sql> nullChecks = key.columns().stream()
                .map(column -> Sql.template("${column} IS NULL").bind("column", column.expression()).build())
                .toList();
        return Sql.join("\nUNION ALL\n", List.of(changedRows, selectRows(Sql.join(" OR ", nullChecks))));
    }

    // Literal bounds always prune. The expiring partitions are normally those of one day, which only the ledger knows.
    private Sql selectUnarchivedRows(long expiryDay, Sql ledger, Sql request)
    {
        List<Sql> lowerBounds = bounds.getLowerBounds(Sql.of("first_day"), expiryDay, ledger);
        List<Sql> boundColumns = new ArrayList<>();
        List<Sql> conditions = new ArrayList<>();
        for (int index = 0; index < lowerBounds.size(); index++) {
            boundColumns.add(lowerBounds.get(index).as(getKeyName(index)));
            conditions.add(Sql.template("source.${name} >= bound.${name}").bind("name", getKeyName(index)).build());
        }
        return Sql.template(
                        """
                        ${recent_rows}
                        UNION ALL
                        SELECT source.*
                        FROM (
                            ${old_rows}) AS source
                        JOIN (
                            SELECT ${bounds}
                            FROM (SELECT retention_first_day_to_count(${ledger}, ${request}) AS first_day)
                            WHERE first_day IS NOT NULL) AS bound
                        ON ${conditions}
                        """)
                .bind("recent_rows", selectRows(bounds.matchAfter(expiryDay)))
                .bind("old_rows", selectRows(Sql.template("NOT (${is_recent})").bind("is_recent", bounds.matchAfter(expiryDay)).build()))
                .bind("bounds", Sql.join(", ", boundColumns))
                .bind("ledger", ledger)
                .bind("request", request)
                .bind("conditions", Sql.join(" AND ", conditions))
                .build();
    }

    // A path is exact where a range would span all days between two that have changed. Iceberg also fails on a list of text values if a partition is NULL.
    private boolean joinsOnPath()
    {
        return isIceberg && (usesRanges || key.kind() == Kind.PARTS);
    }

    private List<Sql> getExactKeyNames()
    {
        if (joinsOnPath()) {
            return List.of(Sql.of("path"));
        }
        if (usesRanges) {
            return List.of();
        }
        return IntStream.range(0, key.columns().size()).mapToObj(SourceScanBuilder::getKeyName).toList();
    }

    // Trino prunes the columns that a pass does not use
    private Sql selectRows(Sql predicate)
    {
        ColumnReference userId = source.getColumn(SourceProperty.USER_ID);
        Sql partitionId = Sql.call("retention_partition", sourceQuery.getPartitionDay(), sourceQuery.getTableFlag());
        List<Sql> columns = new ArrayList<>();
        columns.add(userId.expression().as("user_id"));
        columns.add(sourceQuery.getEventTime().as("event_time"));
        // these are computed before any join, while Trino can still evaluate them once for each distinct value of a page
        columns.add(getDetails().as("details"));
        columns.add(Sql.template("${partition_id} * ${format_range} + ${date_format} AS partition_key")
                .bind("partition_id", partitionId)
                .bind("format_range", Sql.literal(1 << DateTextFormat.BIT_COUNT))
                .bind("date_format", getDateFormat())
                .build());
        columns.add(partitionId.as("partition_id"));
        columns.add((isIceberg ? PATH : Sql.cast(Sql.NULL, VARCHAR)).as("path"));
        columns.add(getFileVersion().as("file_version"));
        columns.add(getDateFormat().as("date_format"));
        for (int index = 0; index < key.columns().size(); index++) {
            columns.add(key.columns().get(index).expression().as(getKeyName(index)));
        }
        Streams.forEachPair(source.getSegments().stream(), source.getSegmentAliases().stream(), (segment, alias) -> {
            columns.add(segment.expression().as(alias));
        });
        return Sql.template(
                        """
                        SELECT
                            ${columns}
                        FROM ${table}
                        WHERE ${predicate}
                        """)
                .bind("columns", Sql.join(",\n", columns))
                .bind("table", sourceQuery.getRelation())
                .bind("predicate", predicate)
                .build();
    }

    private Sql getDetails()
    {
        ColumnReference userId = source.getColumn(SourceProperty.USER_ID);
        boolean keepsIds = source.getDeclaration().isEnabled(SourceProperty.KEEP_IDS);
        return Sql.call(
                "ROW",
                findExpression(SourceProperty.AMOUNT).orElse(Sql.cast(Sql.NULL, BIGINT)),
                sourceQuery.getEventName(),
                keepsIds ? RawIds.encode(userId.expression(), userId.getTypeName()) : Sql.cast(Sql.NULL, VARBINARY),
                getFlag(SourceProperty.IS_START),
                getFlag(SourceProperty.IS_RETURN));
    }

    // An update writes a file. Iceberg never reuses a path, but Hive can. Trino evaluates an expression of one such column only once a page.
    private Sql getFileVersion()
    {
        if (isIceberg) {
            return Sql.of("coalesce(from_big_endian_64(xxhash64(to_utf8(\"$path\"))), 0)");
        }
        return source.hasHiddenColumn("$file_modified_time") ? Sql.of("coalesce(CAST(to_unixtime(\"$file_modified_time\") * 1000 AS bigint), 0)") : ZERO;
    }

    private Sql getDateFormat()
    {
        if (key.kind() != Kind.TEXT) {
            return ZERO;
        }
        // the text of an undated row says nothing about the order of the others
        return Sql.template("if(${partition_day} = 0, 0, retention_date_format(CAST(${column} AS varchar)))")
                .bind("partition_day", sourceQuery.getPartitionDay())
                .bind("column", key.columns().getFirst().expression())
                .build();
    }

    private Sql getFlag(SourceProperty property)
    {
        return findExpression(property).map(flag -> Sql.call("coalesce", flag, Sql.FALSE)).orElse(Sql.TRUE);
    }

    private Optional<Sql> findExpression(SourceProperty property)
    {
        return source.findColumn(property).map(ColumnReference::expression);
    }

    private static Sql getKeyName(int index)
    {
        return Sql.identifier("key_" + index);
    }
}
