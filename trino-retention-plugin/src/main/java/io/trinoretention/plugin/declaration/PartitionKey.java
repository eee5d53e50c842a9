package io.trinoretention.plugin.declaration;

import io.trino.spi.type.DateType;
import io.trino.spi.type.TimestampType;
import io.trino.spi.type.TimestampWithTimeZoneType;
import io.trinoretention.core.time.TimeEncoding;

import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

/**
 * The columns from which {@link SourceQueryBuilder#getPartitionDay} is computed. Only a predicate on these bare columns prunes partitions.
 *
 * @param isEventTime true if neither {@code partition_column} nor {@code partition_columns} is set. Only then does the day follow {@code time_zone}.
 */
public record PartitionKey(Kind kind, List<ColumnReference> columns, boolean isEventTime)
{
    public enum Kind
    {
        DATE,
        TIMESTAMP,
        TIMESTAMP_WITH_TIME_ZONE,
        /**
         * This and the epoch kinds have an integer type. For the column of {@code event_time}, they can also have a decimal type or double.
         */
        YYYYMMDD,
        EPOCH_SECONDS,
        EPOCH_MILLIS,
        EPOCH_MICROS,
        /**
         * A varchar or char column. Its sort order need not be chronological.
         */
        TEXT,
        /**
         * The column of {@code event_time}, if it is text and has a {@code time_encoding}.
         */
        ENCODED_TEXT,
        /**
         * The year, the month and the day, each an integer or text with or without leading zeros.
         */
        PARTS,
    }

    public PartitionKey
    {
        requireNonNull(kind, "kind is null");
        columns = List.copyOf(columns);
        checkArgument(columns.size() == (kind == Kind.PARTS ? 3 : 1), "Wrong number of columns for kind %s: %s", kind, columns);
    }

    static PartitionKey ofEventTime(ColumnReference column, Optional<TimeEncoding> encoding)
    {
        return new PartitionKey(getKind(column, encoding), List.of(column), true);
    }

    static PartitionKey ofColumn(ColumnReference column, Optional<TimeEncoding> encoding)
    {
        return new PartitionKey(getKind(column, encoding), List.of(column), false);
    }

    static PartitionKey ofParts(List<ColumnReference> columns)
    {
        return new PartitionKey(Kind.PARTS, columns, false);
    }

    private static Kind getKind(ColumnReference column, Optional<TimeEncoding> encoding)
    {
        if (column.getTypeName().isText()) {
            return encoding.isPresent() ? Kind.ENCODED_TEXT : Kind.TEXT;
        }
        return switch (column.type()) {
            case DateType _ -> Kind.DATE;
            case TimestampType _ -> Kind.TIMESTAMP;
            case TimestampWithTimeZoneType _ -> Kind.TIMESTAMP_WITH_TIME_ZONE;
            default -> switch (encoding.orElse(TimeEncoding.YYYYMMDD)) {
                case EPOCH_SECONDS -> Kind.EPOCH_SECONDS;
                case EPOCH_MILLIS -> Kind.EPOCH_MILLIS;
                case EPOCH_MICROS -> Kind.EPOCH_MICROS;
                case YYYYMMDD -> Kind.YYYYMMDD;
            };
        };
    }
}
