package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.store.event.DateTextFormat;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.LedgerPartition;
import io.trinoretention.core.store.plan.PartitionChange;
import io.trinoretention.core.store.plan.PendingChanges;
import io.trinoretention.core.store.plan.RefreshChecks;
import io.trinoretention.core.store.plan.RefreshPlan;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.RefreshScope;
import io.trinoretention.core.store.refresh.ShardPlan;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.airlift.slice.Slices.utf8Slice;
import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * The hidden functions that plan a refresh. They are free to change. Each row of {@code groups} counts some rows of the source:
 * it has their partition id, their number, their file's version, and their date formats.
 */
public final class RefreshPlanFunctions
{
    private static final String GROUPS = "array(array(bigint))";
    private static final int GROUP_WIDTH = 4;

    private RefreshPlanFunctions() {}

    @ScalarFunction(value = "retention_partition", hidden = true)
    @SqlType(StandardTypes.BIGINT)
    public static long toPartitionId(@SqlType(StandardTypes.BIGINT) long day, @SqlType(StandardTypes.BOOLEAN) boolean tableFlag)
    {
        return PartitionIds.toId(day, tableFlag);
    }

    @ScalarFunction(value = "retention_date_format", hidden = true)
    @SqlType(StandardTypes.BIGINT)
    public static long findDateFormat(@SqlType(StandardTypes.VARCHAR) Slice text)
    {
        return DateTextFormat.findBit(text.byteArray(), text.byteArrayOffset(), text.length());
    }

    @ScalarFunction(value = "retention_date_lower_bound", hidden = true)
    @SqlType(StandardTypes.VARCHAR)
    public static Slice computeDateLowerBound(@SqlType(StandardTypes.VARBINARY) Slice ledger, @SqlType(StandardTypes.BIGINT) long day)
    {
        return utf8Slice(DateTextFormat.computeLowerBound(LedgerFunctions.parseLedger(ledger).dateFormats(), day));
    }

    @ScalarFunction(value = "retention_first_day_to_count", hidden = true)
    @SqlNullable
    @SqlType(StandardTypes.BIGINT)
    public static Long findFirstDayToCount(
            ConnectorSession session,
            @SqlType(StandardTypes.VARBINARY) Slice ledger,
            @SqlType(StandardTypes.VARBINARY) Slice request)
    {
        return BlockValues.toNullable(translateErrors(() -> createScope(session, ledger, request).findFirstExpiringDayToCount()));
    }

    /**
     * Returns whether each of {@code groups} must be scanned.
     */
    @ScalarFunction(value = "retention_select_groups", hidden = true)
    @SqlType("array(boolean)")
    public static Block selectGroups(
            ConnectorSession session,
            @SqlType(StandardTypes.VARBINARY) Slice ledger,
            @SqlType(StandardTypes.VARBINARY) Slice request,
            @SqlNullable @SqlType(GROUPS) Block groups)
    {
        return translateErrors(() -> {
            RefreshPlan plan = createPlan(session, ledger, request, groups);
            RefreshChecks.checkAllowed(plan);
            Set<Long> scannedIds = plan.getChanges().stream()
                    .filter(plan::isScanned)
                    .map(PartitionChange::partitionId)
                    .collect(toImmutableSet());
            return BlockValues.toArray(BOOLEAN, BlockValues.readRows(groups, GROUP_WIDTH).stream().map(group -> scannedIds.contains(group[0])).toList());
        });
    }

    @ScalarFunction(value = "retention_shard_plans", hidden = true)
    @SqlType("array(varbinary)")
    public static Block createShardPlans(
            ConnectorSession session,
            @SqlType(StandardTypes.VARBINARY) Slice ledger,
            @SqlType(StandardTypes.VARBINARY) Slice request,
            @SqlNullable @SqlType(GROUPS) Block groups,
            @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        return translateErrors(() -> {
            RefreshPlan plan = createPlan(session, ledger, request, groups);
            RefreshChecks.checkAllowed(plan);
            return BlockValues.toArray(VARBINARY, ShardPlan.split(plan, shardCount).stream().map(Slices::wrappedBuffer).toList());
        });
    }

    @ScalarFunction(value = "retention_pending", hidden = true)
    @SqlType("array(row(date, boolean, bigint, bigint, varchar))")
    public static Block findPendingChanges(
            ConnectorSession session,
            @SqlType(StandardTypes.VARBINARY) Slice ledger,
            @SqlType(StandardTypes.VARBINARY) Slice request,
            @SqlNullable @SqlType(GROUPS) Block groups)
    {
        List<PendingChanges.Row> rows = translateErrors(() -> PendingChanges.find(createPlan(session, ledger, request, groups)));
        return BlockValues.toRowArray(List.of(DATE, BOOLEAN, BIGINT, BIGINT, VARCHAR), rows, row -> {
            PartitionChange change = row.change();
            return Arrays.asList(
                    PartitionIds.isUndated(change.partitionId()) ? null : PartitionIds.getDay(change.partitionId()),
                    PartitionIds.getTableFlag(change.partitionId()),
                    change.getStoredRowCount() == LedgerPartition.UNKNOWN ? null : change.getStoredRowCount(),
                    change.sourceRowCount(),
                    utf8Slice(row.action()));
        });
    }

    private static RefreshScope createScope(ConnectorSession session, Slice ledger, Slice request)
    {
        // a ledger keeps milliseconds, and every stage must see the same time
        Instant now = Instant.ofEpochMilli(session.getStart().toEpochMilli());
        return new RefreshScope(Ledger.deserialize(ledger.getBytes()), RefreshRequest.deserialize(request.getBytes()), now);
    }

    private static RefreshPlan createPlan(ConnectorSession session, Slice ledger, Slice request, Block groups)
    {
        PartitionCounts counts = new PartitionCounts();
        for (long[] group : BlockValues.readRows(groups, GROUP_WIDTH)) {
            counts.addRows(group[0], group[1], 0, PartitionCounts.hashFile(group[2]));
            counts.addDateFormats((int) group[3] & Integer.MAX_VALUE);
        }
        return new RefreshPlan(createScope(session, ledger, request), counts);
    }
}
