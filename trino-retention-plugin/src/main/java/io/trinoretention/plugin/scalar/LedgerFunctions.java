package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.LedgerSummary;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.TimestampWithTimeZoneType.TIMESTAMP_TZ_MILLIS;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;
import static io.trinoretention.plugin.scalar.BlockValues.toNullable;
import static io.trinoretention.plugin.scalar.BlockValues.toTimestampWithZone;

/**
 * The hidden functions from which the views that describe a source are written. They are free to change.
 * The present is the query's and never an argument, since it bounds the days that are filled in.
 */
public final class LedgerFunctions
{
    private static final String TIME = "timestamp(3) with time zone";

    private LedgerFunctions() {}

    /**
     * Returns a ledger that describes a source without a store.
     *
     * @param rows each has a partition id, an event day that is 0 for skipped rows, and a row count
     */
    @ScalarFunction(value = "retention_source_ledger", hidden = true)
    @SqlType(StandardTypes.VARBINARY)
    public static Slice createSourceLedger(@SqlNullable @SqlType("array(array(bigint))") Block rows)
    {
        return translateErrors(() -> {
            PartitionCounts counts = new PartitionCounts();
            Map<Long, Long> eventCounts = new HashMap<>();
            for (long[] row : BlockValues.readRows(rows, 3)) {
                boolean isSkipped = row[1] == PartitionIds.UNDATED;
                counts.addRows(row[0], row[2], isSkipped ? row[2] : 0, 0);
                if (!isSkipped) {
                    eventCounts.merge(row[1], row[2], Long::sum);
                }
            }
            return Slices.wrappedBuffer(Ledger.describeSource(counts, eventCounts).serialize());
        });
    }

    /**
     * Returns a ledger that describes imported history.
     *
     * @param rows each has the id of a partition on whose day imported history has events
     */
    @ScalarFunction(value = "retention_import_ledger", hidden = true)
    @SqlType(StandardTypes.VARBINARY)
    public static Slice createImportLedger(@SqlNullable @SqlType("array(array(bigint))") Block rows)
    {
        return translateErrors(() -> {
            List<Long> partitionIds = BlockValues.readRows(rows, 1).stream().map(row -> row[0]).toList();
            return Slices.wrappedBuffer(Ledger.describeImport(partitionIds).serialize());
        });
    }

    @ScalarFunction(value = "retention_health", hidden = true)
    @SqlType("array(row(date, bigint, bigint, boolean, " + TIME + ", " + TIME + "))")
    public static Block getHealth(ConnectorSession session, @SqlType(StandardTypes.VARBINARY) Slice ledger)
    {
        LedgerSummary summary = summarize(session, ledger);
        return BlockValues.toRowArray(
                List.of(DATE, BIGINT, BIGINT, BOOLEAN, TIMESTAMP_TZ_MILLIS, TIMESTAMP_TZ_MILLIS),
                summary.getHealthRows(),
                row -> Arrays.asList(
                        toNullable(row.day()),
                        toNullable(row.rowCount()),
                        row.skippedRowCount(),
                        row.isArchived(),
                        toTimestampWithZone(summary.ledger().refreshedAt()),
                        toTimestampWithZone(summary.ledger().rebuiltAt())));
    }

    @ScalarFunction(value = "retention_gaps", hidden = true)
    @SqlType("array(date)")
    public static Block findGaps(ConnectorSession session, @SqlType(StandardTypes.VARBINARY) Slice ledger)
    {
        return BlockValues.toArray(DATE, summarize(session, ledger).findGaps());
    }

    @ScalarFunction(value = "retention_status", hidden = true)
    @SqlType("array(row(" + TIME + ", " + TIME + ", date))")
    public static Block getStatus(ConnectorSession session, @SqlType(StandardTypes.VARBINARY) Slice ledger)
    {
        return BlockValues.toRowArray(
                List.of(TIMESTAMP_TZ_MILLIS, TIMESTAMP_TZ_MILLIS, DATE),
                List.of(summarize(session, ledger)),
                summary -> Arrays.asList(
                        toTimestampWithZone(summary.ledger().refreshedAt()),
                        toTimestampWithZone(summary.ledger().rebuiltAt()),
                        toNullable(summary.findNewestArchivedDay())));
    }

    @ScalarFunction(value = "retention_refreshes", hidden = true)
    @SqlType("array(row(" + TIME + ", varchar, varchar, bigint, bigint, bigint, bigint, bigint))")
    public static Block listRefreshes(@SqlType(StandardTypes.VARBINARY) Slice ledger)
    {
        return BlockValues.toRowArray(
                List.of(TIMESTAMP_TZ_MILLIS, VARCHAR, VARCHAR, BIGINT, BIGINT, BIGINT, BIGINT, BIGINT),
                parseLedger(ledger).refreshes(),
                refresh -> List.of(
                        toTimestampWithZone(Optional.of(refresh.refreshedAt())),
                        utf8Slice(refresh.userName()),
                        utf8Slice(refresh.kind().getSqlName()),
                        refresh.partitionsRead(),
                        refresh.rowsAdded(),
                        refresh.rowsRemoved(),
                        refresh.partitionsArchived(),
                        refresh.usersErased()));
    }

    @ScalarFunction(value = "retention_report", hidden = true)
    @SqlType("array(varchar)")
    public static Block getReport(@SqlType(StandardTypes.VARBINARY) Slice ledger)
    {
        return BlockValues.toArray(VARCHAR, parseLedger(ledger).report().stream().map(Slices::utf8Slice).toList());
    }

    static Ledger parseLedger(Slice ledger)
    {
        return translateErrors(() -> Ledger.deserialize(ledger.getBytes()));
    }

    private static LedgerSummary summarize(ConnectorSession session, Slice ledger)
    {
        return new LedgerSummary(parseLedger(ledger), LocalDate.ofInstant(session.getStart(), ZoneOffset.ofHours(14)).toEpochDay());
    }
}
