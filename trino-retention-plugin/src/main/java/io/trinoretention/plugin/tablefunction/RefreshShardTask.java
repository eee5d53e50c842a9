package io.trinoretention.plugin.tablefunction;

import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.EventList;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.core.store.refresh.ChunkRow;
import io.trinoretention.core.store.refresh.ShardPlan;
import io.trinoretention.core.store.refresh.ShardRefreshExecution;
import io.trinoretention.plugin.storeschema.RowKind;
import io.trinoretention.plugin.storeschema.StoreColumn;
import io.trinoretention.plugin.storeschema.StoreSchema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trinoretention.core.RetentionException.invalidInput;
import static io.trinoretention.core.RetentionException.invalidValue;
import static io.trinoretention.plugin.storeschema.StoreSchema.AMOUNTS;
import static io.trinoretention.plugin.storeschema.StoreSchema.CHUNK;
import static io.trinoretention.plugin.storeschema.StoreSchema.EVENT_DAYS;
import static io.trinoretention.plugin.storeschema.StoreSchema.EVENT_DETAILS;
import static io.trinoretention.plugin.storeschema.StoreSchema.EVENT_NAME;
import static io.trinoretention.plugin.storeschema.StoreSchema.KIND;
import static io.trinoretention.plugin.storeschema.StoreSchema.OTHERS;
import static io.trinoretention.plugin.storeschema.StoreSchema.PAYLOAD;
import static io.trinoretention.plugin.storeschema.StoreSchema.RETURNS;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD_COUNT;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD_INPUT;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD_OUTPUT;
import static io.trinoretention.plugin.storeschema.StoreSchema.STARTS;
import static io.trinoretention.plugin.storeschema.StoreSchema.USER_IDS;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Converts between the pages of {@link RefreshShardFunction} and the rows of a {@link ShardRefreshExecution}.
 */
final class RefreshShardTask
        implements PartitionTask
{
    private final SegmentReader segments;
    private final SchemaRowWriter writer;
    private final ShardRefreshExecution execution;

    RefreshShardTask(RefreshShardFunction.Handle handle, Context context)
    {
        this.segments = new SegmentReader(handle.segmentChannels(), handle.inputTypes(), context);
        this.writer = new SchemaRowWriter(SHARD_OUTPUT, handle.segmentChannels().size());
        List<AnalysisSpec.Mergeable> specs = handle.specs().stream().map(spec -> (AnalysisSpec.Mergeable) spec.getSpec()).toList();
        this.execution = new ShardRefreshExecution(specs, handle.settings(), segments.getDictionary(), context.now(), context.limits().withoutCellLimit());
    }

    @Override
    public SegmentReader getSegmentReader()
    {
        return segments;
    }

    @Override
    public void addInput(Page page)
    {
        for (int position = 0; position < page.getPositionCount(); position++) {
            InputRow row = new InputRow(page, position);
            switch (SqlText.parseEnum(RowKind.class, "kind", row.findText(KIND).orElse(null))) {
                case PLAN -> execution.setPlan(row.getBytes(PAYLOAD));
                case BATCH -> execution.addBatch(row.getBytes(PAYLOAD), segments.readSegment(page, position));
                case ACTIVITY -> execution.addStoredRow(readActivity(row));
                case EVENTS -> execution.addStoredRow(readEvents(row));
                case IDS -> execution.addStoredRow(new ChunkRow.Ids(row.getChunk(), row.getBytes(USER_IDS)));
                case RELEASED_VALUES -> execution.addReleasedValues(readActivity(row));
                case RELEASED_ID -> execution.addReleasedId(row.getBytes(PAYLOAD));
                case LEDGER, ROW_COUNT -> throw invalidInput("A shard cannot read a row of the kind " + row.findText(KIND).orElseThrow());
            }
        }
    }

    @Override
    public boolean advance(WorkBudget budget, PageRowWriter rows)
    {
        return execution.advance(budget, new PageOutput(rows));
    }

    @Override
    public long getRetainedSizeInBytes()
    {
        return execution.getRetainedSizeInBytes();
    }

    private ChunkRow.Activity readActivity(InputRow row)
    {
        int segment = segments.readSegment(row.page(), row.position());
        return new ChunkRow.Activity(row.getChunk(), segment, row.findValue(STARTS), row.findValue(RETURNS), row.findValue(AMOUNTS), row.findValue(OTHERS));
    }

    private ChunkRow.Events readEvents(InputRow row)
    {
        EventList list = new EventList(row.getBytes(EVENT_DAYS), row.getBytes(EVENT_DETAILS));
        // a refresh computes has_names anew
        return new ChunkRow.Events(row.getChunk(), segments.readSegment(row.page(), row.position()), row.findText(EVENT_NAME), false, list);
    }

    private record InputRow(Page page, int position)
    {
        Optional<byte[]> findBytes(StoreColumn column)
        {
            return Optional.ofNullable(SourcePageReader.getNullableBytes(page.getBlock(SHARD_INPUT.getChannel(column)), position));
        }

        byte[] getBytes(StoreColumn column)
        {
            return findBytes(column).orElseThrow(() -> invalidValue("The store is damaged: %s is NULL. Restore an earlier snapshot or a backup"
                    .formatted(column.name())));
        }

        Optional<String> findText(StoreColumn column)
        {
            return findBytes(column).map(bytes -> new String(bytes, UTF_8));
        }

        Optional<UserSetValue> findValue(StoreColumn column)
        {
            return findBytes(column).map(UserSetValue::parse);
        }

        long getChunk()
        {
            Block block = page.getBlock(SHARD_INPUT.getChannel(CHUNK));
            return block.isNull(position) ? 0 : BIGINT.getLong(block, position);
        }
    }

    private final class PageOutput
            implements ShardRefreshExecution.Output
    {
        private final PageRowWriter rows;

        PageOutput(PageRowWriter rows)
        {
            this.rows = rows;
        }

        @Override
        public void writeRow(ShardPlan plan, ChunkRow row)
        {
            Map<StoreColumn, Object> values = new HashMap<>(Map.of(SHARD, (long) plan.shard(), SHARD_COUNT, (long) plan.shardCount(), CHUNK, row.chunk()));
            int segment = SegmentDictionary.NONE;
            switch (row) {
                case ChunkRow.Activity activity -> {
                    segment = activity.segment();
                    values.put(KIND, RowKind.ACTIVITY.getSqlName());
                    activity.starts().ifPresent(value -> values.put(STARTS, value.getBytes()));
                    activity.returns().ifPresent(value -> values.put(RETURNS, value.getBytes()));
                    activity.amounts().ifPresent(value -> values.put(AMOUNTS, value.getBytes()));
                    activity.others().ifPresent(value -> values.put(OTHERS, value.getBytes()));
                }
                case ChunkRow.Events events -> {
                    segment = events.segment();
                    values.putAll(Map.of(KIND, RowKind.EVENTS.getSqlName(), EVENT_DAYS, events.list().days(), EVENT_DETAILS, events.list().details()));
                    values.put(StoreSchema.HAS_NAMES, events.hasNames());
                    events.name().ifPresent(name -> values.put(EVENT_NAME, name));
                }
                case ChunkRow.Ids ids -> values.putAll(Map.of(KIND, RowKind.IDS.getSqlName(), USER_IDS, ids.list()));
            }
            writer.writeRow(rows, segment, values);
        }

        @Override
        public void writeReport(ShardPlan plan, byte[] report)
        {
            writer.writeRow(rows, SegmentDictionary.NONE, Map.of(KIND, RowKind.LEDGER.getSqlName(), PAYLOAD, report));
            // a view without rows needs its row count too, which the second stage writes only for a kind that it receives
            if (plan.shard() == 0) {
                StoredViews.NAMES.forEach(name -> writer.writeRow(rows, SegmentDictionary.NONE, Map.of(KIND, name)));
            }
        }

        @Override
        public void write(int specIndex, PartialResult partialResult)
        {
            writer.writeRow(rows, partialResult.segment(), Map.of(KIND, StoredViews.NAMES.get(specIndex), PAYLOAD, partialResult.serialize()));
        }

        @Override
        public boolean isFull()
        {
            return rows.isFull();
        }
    }
}
