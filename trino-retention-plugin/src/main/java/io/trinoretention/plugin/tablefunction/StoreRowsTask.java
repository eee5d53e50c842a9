package io.trinoretention.plugin.tablefunction;

import com.google.common.collect.Lists;
import io.trino.spi.Page;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.distributed.FinalAnalysisExecution;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.core.store.refresh.LedgerUpdate;
import io.trinoretention.core.store.refresh.ShardReport;
import io.trinoretention.plugin.storeschema.RowKind;
import io.trinoretention.plugin.storeschema.StoreColumn;
import io.trinoretention.plugin.storeschema.StoreSchema;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.plugin.storeschema.StoreSchema.CHUNK_ROW;
import static io.trinoretention.plugin.storeschema.StoreSchema.COUNTED_KIND;
import static io.trinoretention.plugin.storeschema.StoreSchema.KIND;
import static io.trinoretention.plugin.storeschema.StoreSchema.LEDGER;
import static io.trinoretention.plugin.storeschema.StoreSchema.NEWEST_DAY;
import static io.trinoretention.plugin.storeschema.StoreSchema.PAYLOAD;
import static io.trinoretention.plugin.storeschema.StoreSchema.ROW_COUNT;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD_COUNT;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD_OUTPUT;
import static io.trinoretention.plugin.storeschema.StoreSchema.STORE_ROW;

/**
 * Merges partial results into the rows of a view, and reports into the ledger. The rows of chunks only pass through,
 * because Trino would run the first stage again for a second reader.
 */
final class StoreRowsTask
        implements PartitionTask
{
    private final List<Integer> segmentChannels;
    private final String userName;
    private final SegmentReader segments;
    private final SchemaRowWriter writer;
    private final FinalAnalysisExecution viewExecution;
    private final ShardReport report = new ShardReport();
    private final Deque<Page> chunkPages = new ArrayDeque<>();

    private String kind = "";
    private long viewRowCount;

    StoreRowsTask(StoreRowsFunction.Handle handle, Context context)
    {
        this.segmentChannels = handle.segmentChannels();
        this.userName = context.userName();
        this.segments = new SegmentReader(segmentChannels, handle.inputTypes(), context);
        this.writer = new SchemaRowWriter(STORE_ROW, segmentChannels.size());
        this.viewExecution = new FinalAnalysisExecution(segments.getDictionary(), context.now(), context.limits().withoutCellLimit());
    }

    @Override
    public SegmentReader getSegmentReader()
    {
        return segments;
    }

    @Override
    public void addInput(Page page)
    {
        kind = VARCHAR.getSlice(page.getBlock(SHARD_OUTPUT.getChannel(KIND)), 0).toStringUtf8();
        if (!isLedger() && !isView()) {
            chunkPages.add(page);
            return;
        }
        for (int position = 0; position < page.getPositionCount(); position++) {
            addPayload(page, position);
        }
    }

    @Override
    public boolean advance(WorkBudget budget, PageRowWriter rows)
    {
        if (isLedger()) {
            writeLedger(rows);
            return true;
        }
        return isView() ? writeViewRows(budget, rows) : copyChunkRows(rows);
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        // Trino holds the pages of chunks anyway, and accounts for them
        return viewExecution.getRetainedSizeInBytes();
    }

    private boolean isLedger()
    {
        return kind.equals(RowKind.LEDGER.getSqlName());
    }

    private boolean isView()
    {
        return StoredViews.NAMES.contains(kind);
    }

    private void addPayload(Page page, int position)
    {
        byte[] payload = SourcePageReader.getNullableBytes(page.getBlock(SHARD_OUTPUT.getChannel(PAYLOAD)), position);
        if (payload == null) {
            return;
        }
        if (isLedger()) {
            report.mergeFrom(payload);
        }
        else {
            viewExecution.addPartialResult(payload, () -> segments.readSegment(page, position));
        }
    }

    private boolean copyChunkRows(PageRowWriter rows)
    {
        if (chunkPages.isEmpty()) {
            return true;
        }
        List<Integer> channels = new ArrayList<>(segmentChannels);
        channels.addAll(Lists.transform(CHUNK_ROW.columns(), SHARD_OUTPUT::getChannel));
        writer.selectColumns(rows, CHUNK_ROW.columns(), 0);
        Page page = chunkPages.remove();
        for (int position = 0; position < page.getPositionCount(); position++) {
            for (int channel : channels) {
                rows.copyValue(page.getBlock(channel), position);
            }
            rows.endRow();
        }
        return chunkPages.isEmpty();
    }

    private void writeLedger(PageRowWriter rows)
    {
        LedgerUpdate update = new LedgerUpdate(report);
        Map<StoreColumn, Object> values = new HashMap<>();
        values.put(KIND, RowKind.LEDGER.getSqlName());
        values.put(SHARD_COUNT, (long) update.getNextShardCount());
        values.put(LEDGER, update.createLedger(userName).serialize());
        values.put(StoreSchema.EVENT_SUMMARY, report.getEventSummary().serialize());
        report.getNewestDay().ifPresent(day -> values.put(NEWEST_DAY, day));
        writer.writeRow(rows, SegmentDictionary.NONE, values);

        writeRowCount(rows, RowKind.LEDGER.getSqlName(), 1);
        writeRowCount(rows, RowKind.ACTIVITY.getSqlName(), report.getActivityRowCount());
        writeRowCount(rows, RowKind.EVENTS.getSqlName(), report.getEventRowCount());
        writeRowCount(rows, RowKind.IDS.getSqlName(), report.getIdRowCount());
    }

    // The rows of a view leave their kind to the partition's, which the query fills in
    private boolean writeViewRows(WorkBudget budget, PageRowWriter rows)
    {
        viewExecution.getSpec().ifPresent(spec -> {
            List<StoreColumn> columns = Lists.transform(spec.getResultColumns(), StoreSchema::toColumn);
            if (!STORE_ROW.columns().containsAll(columns)) {
                throw PartialResult.incompatibleException("it is not one of a stored view");
            }
            writer.selectColumns(rows, columns, spec.getSegmentColumnIndex());
        });
        boolean isFinished = viewExecution.advance(budget, rows);
        viewRowCount += rows.getRowCount();
        if (isFinished) {
            writeRowCount(rows, kind, viewRowCount);
        }
        return isFinished;
    }

    private void writeRowCount(PageRowWriter rows, String countedKind, long rowCount)
    {
        writer.writeRow(rows, SegmentDictionary.NONE, Map.of(KIND, RowKind.ROW_COUNT.getSqlName(), COUNTED_KIND, countedKind, ROW_COUNT, rowCount));
    }
}
