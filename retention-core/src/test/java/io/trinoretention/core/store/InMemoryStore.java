package io.trinoretention.core.store;

import com.google.common.primitives.Longs;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.distributed.FinalAnalysisExecution;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.UserIdList;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.EventNaming;
import io.trinoretention.core.oracle.Steps;
import io.trinoretention.core.oracle.StoreModel.Declaration;
import io.trinoretention.core.oracle.StoreModel.Partition;
import io.trinoretention.core.oracle.StoreModel.Row;
import io.trinoretention.core.oracle.TextRowWriter;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.store.event.EventNameDictionary;
import io.trinoretention.core.store.event.EventSummary;
import io.trinoretention.core.store.event.GroupedEntryAggregator;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.event.PartitionIds;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.plan.PartitionChange;
import io.trinoretention.core.store.plan.RefreshChecks;
import io.trinoretention.core.store.plan.RefreshPlan;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.RefreshScope;
import io.trinoretention.core.store.refresh.ChunkRow;
import io.trinoretention.core.store.refresh.LedgerUpdate;
import io.trinoretention.core.store.refresh.RefreshSettings;
import io.trinoretention.core.store.refresh.ShardPlan;
import io.trinoretention.core.store.refresh.ShardRefreshExecution;
import io.trinoretention.core.store.refresh.ShardReport;

import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

import static java.util.stream.Collectors.toSet;

/**
 * Runs the product's stages of a refresh as the plugin's query does, without an engine, so that the clock can be set. Immutable, like a snapshot.
 *
 * @param results the final execution of each stored view
 */
record InMemoryStore(Ledger ledger, int shardCount, int nextShardCount, List<StoredRow> rows, List<FinalAnalysisExecution> results, EventSummary summary)
{
    static final InMemoryStore EMPTY = new InMemoryStore(Ledger.EMPTY, 1, 1, List.of(), List.of(), new EventSummary());
    static final List<AnalysisSpec.Mergeable> SPECS = StoredViews.createSpecs(
            AnalysisArguments.empty().with(CommonParameters.AMOUNT, "amount"),
            List.of(6L, 3L, 2L));
    static final SegmentDictionary SEGMENTS = TextRowWriter.createSegmentDictionary(1);

    private static final ExecutionLimits LIMITS = new ExecutionLimits(Long.MAX_VALUE, ExecutionLimits.DEFAULT_MAX_SEGMENTS, Long.MAX_VALUE);
    private static final int SEGMENT_COUNT = 4;

    record StoredRow(int shard, ChunkRow row) {}

    static long toPartitionId(Partition partition)
    {
        return PartitionIds.toId(partition.day().map(LocalDate::toEpochDay).orElse(PartitionIds.UNDATED), partition.tableFlag());
    }

    InMemoryStore refresh(List<Row> source, boolean isTable, Declaration declaration, RefreshRequest request, ZonedDateTime now)
    {
        return refresh(source, isTable, declaration, EventNaming.NONE, request, now);
    }

    InMemoryStore refresh(List<Row> source, boolean isTable, Declaration declaration, EventNaming naming, RefreshRequest request, ZonedDateTime now)
    {
        RefreshSettings settings = new RefreshSettings(IdKind.NUMERIC, true, naming.hasNames(), true, naming.roles());
        RefreshScope scope = new RefreshScope(Ledger.deserialize(ledger.serialize()), RefreshRequest.deserialize(request.serialize()), now.toInstant());
        boolean countsSource = request.kind() != RefreshKind.FIRST_LOAD && request.kind() != RefreshKind.ERASE;
        RefreshPlan plan = new RefreshPlan(scope, countsSource ? countRows(source, isTable, scope) : new PartitionCounts());
        RefreshChecks.checkAllowed(plan);

        int newShardCount = Math.max(nextShardCount, declaration.shardCount());
        List<ShardRefreshExecution> shards = new ArrayList<>();
        for (byte[] shardPlan : ShardPlan.split(plan, newShardCount)) {
            shards.add(new ShardRefreshExecution(SPECS, settings, SEGMENTS, now, LIMITS));
            shards.get(shards.size() - 1).setPlan(shardPlan);
        }
        // like the query, this scans the undated rows whether they have changed or not
        Set<Long> scannedIds = plan.getChanges().stream().filter(plan::isScanned).map(PartitionChange::partitionId).collect(toSet());
        Predicate<Row> isScanned = row -> row.partition().day().isEmpty() || scannedIds.contains(toPartitionId(row.partition()));
        if (request.kind() != RefreshKind.ERASE) {
            scanRows(source.stream().filter(row -> !countsSource || isScanned.test(row)).toList(), isTable, declaration, shards);
        }
        for (StoredRow stored : rows) {
            for (int shard = stored.shard() * newShardCount / shardCount; shard <= ((stored.shard() + 1) * newShardCount - 1) / shardCount; shard++) {
                shards.get(shard).addStoredRow(toInputRow(stored, declaration));
            }
        }
        return execute(shards, now);
    }

    List<Long> listUserIds()
    {
        List<Long> userIds = new ArrayList<>();
        for (StoredRow stored : rows) {
            if (stored.row() instanceof ChunkRow.Ids ids) {
                UserIdList.forEachId(ids.list(), id -> userIds.add(Longs.fromByteArray(id)));
            }
        }
        return userIds;
    }

    private static PartitionCounts countRows(List<Row> source, boolean isTable, RefreshScope scope)
    {
        long firstDay = scope.findFirstExpiringDayToCount().orElse(scope.getExpiryDay() + 1);
        PartitionCounts counts = new PartitionCounts();
        source.stream()
                .filter(row -> row.partition().day().map(day -> day.toEpochDay() >= firstDay).orElse(true))
                .forEach(row -> counts.addRows(toPartitionId(row.partition()), 1, 0, hashFile(row, isTable)));
        return counts;
    }

    private static long hashFile(Row row, boolean isTable)
    {
        return PartitionCounts.hashFile(isTable ? row.version() + 1 : 0);
    }

    private static void scanRows(List<Row> source, boolean isTable, Declaration declaration, List<ShardRefreshExecution> shards)
    {
        // with no minimum size, every large group is compacted
        GroupedEntryAggregator aggregator = new GroupedEntryAggregator(0);
        Set<Integer> groups = new TreeSet<>();
        UserKey key = new UserKey();
        EventEntry entry = new EventEntry();
        for (Row row : source) {
            Event event = row.event();
            long partitionId = toPartitionId(row.partition());
            key.setNumber(event.user());
            int segment = declaration.hasSegment() ? TextRowWriter.getSegmentId(SEGMENTS, event) : SEGMENTS.getAllNullSegmentId();
            int group = (int) key.getShard(shards.size()) * SEGMENT_COUNT + segment;
            groups.add(group);
            aggregator.getCounts().addRows(partitionId, 1, row.hasUser() ? 0 : 1, hashFile(row, isTable));
            if (row.hasUser()) {
                int flags = (event.isStart() ? EventEntry.START : 0) | (event.isReturn() ? EventEntry.RETURN : 0);
                entry.set((int) event.getDay().toEpochDay(), event.time().toLocalTime().toSecondOfDay(), (int) partitionId, flags, 1);
                entry.getAmount().setDecimal(event.amount());
                boolean isNull = event.name() == null || (event.name().equals(EventNaming.ANY) && event.user() % 2 == 0);
                int name = isNull ? EventNameDictionary.NULL_NAME : aggregator.getNames().getOrAddName(event.name());
                aggregator.addEntry(group, IdKind.NUMERIC, key, Longs.toByteArray(event.user()), name, entry);
            }
        }
        for (int group : groups) {
            aggregator.takeBatches(group).forEach(batch -> shards.get(group / SEGMENT_COUNT).addBatch(batch, group % SEGMENT_COUNT));
        }
    }

    private static ChunkRow toInputRow(StoredRow stored, Declaration declaration)
    {
        long chunk = ((long) stored.shard() << Integer.SIZE) + stored.row().chunk();
        IntUnaryOperator toSegment = segment -> declaration.hasSegment() ? segment : SEGMENTS.getAllNullSegmentId();
        if (stored.row() instanceof ChunkRow.Activity row) {
            return new ChunkRow.Activity(chunk, toSegment.applyAsInt(row.segment()), row.starts(), row.returns(), row.amounts(), row.others());
        }
        if (stored.row() instanceof ChunkRow.Events row) {
            return new ChunkRow.Events(chunk, toSegment.applyAsInt(row.segment()), row.name(), row.hasNames(), row.list());
        }
        return new ChunkRow.Ids(chunk, ((ChunkRow.Ids) stored.row()).list());
    }

    private static InMemoryStore execute(List<ShardRefreshExecution> shards, ZonedDateTime now)
    {
        List<StoredRow> newRows = new ArrayList<>();
        ShardReport report = new ShardReport();
        List<FinalAnalysisExecution> newResults = Stream.generate(() -> new FinalAnalysisExecution(SEGMENTS, now, LIMITS)).limit(SPECS.size()).toList();
        ShardRefreshExecution.Output output = new ShardRefreshExecution.Output()
        {
            @Override
            public void writeRow(ShardPlan plan, ChunkRow row)
            {
                newRows.add(new StoredRow(plan.shard(), row));
            }

            @Override
            public void writeReport(ShardPlan plan, byte[] shardReport)
            {
                report.mergeFrom(shardReport);
            }

            @Override
            public void write(int specIndex, PartialResult partialResult)
            {
                newResults.get(specIndex).addPartialResult(partialResult.serialize(), partialResult::segment);
            }

            @Override
            public boolean isFull()
            {
                return false;
            }
        };
        shards.forEach(shard -> Steps.runUntilFinished(() -> shard.advance(new WorkBudget(500), output)));
        LedgerUpdate update = new LedgerUpdate(report);
        return new InMemoryStore(update.createLedger("operator"), shards.size(), update.getNextShardCount(), newRows, newResults, report.getEventSummary());
    }
}
