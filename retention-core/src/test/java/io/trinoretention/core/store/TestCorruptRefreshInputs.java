package io.trinoretention.core.store;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.distributed.FinalAnalysisExecution;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.format.EventEntry;
import io.trinoretention.core.format.EventList;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.TestingValues;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.oracle.DiscardingRowWriter;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.Fuzzer;
import io.trinoretention.core.oracle.Steps;
import io.trinoretention.core.oracle.StoreModel.Declaration;
import io.trinoretention.core.oracle.StoreModel.Partition;
import io.trinoretention.core.oracle.StoreModel.Row;
import io.trinoretention.core.oracle.TextRowWriter;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.store.event.GroupedEntryAggregator;
import io.trinoretention.core.store.event.PartitionCounts;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.plan.RefreshPlan;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.RefreshScope;
import io.trinoretention.core.store.plan.ReloadRange;
import io.trinoretention.core.store.refresh.ChunkRow;
import io.trinoretention.core.store.refresh.LedgerUpdate;
import io.trinoretention.core.store.refresh.RefreshSettings;
import io.trinoretention.core.store.refresh.ShardPlan;
import io.trinoretention.core.store.refresh.ShardRefreshExecution;
import io.trinoretention.core.store.refresh.ShardReport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static io.trinoretention.core.store.InMemoryStore.SEGMENTS;
import static io.trinoretention.core.store.InMemoryStore.SPECS;
import static io.trinoretention.core.store.StoreSamples.DAY_COUNT;
import static io.trinoretention.core.store.StoreSamples.FIRST_DAY;
import static io.trinoretention.core.store.StoreSamples.NOW;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

/**
 * Anyone can pass any bytes to {@code internal_refresh_shard} and {@code internal_store_rows}. Their stages must return or fail with a user error.
 */
final class TestCorruptRefreshInputs
{
    private static final ExecutionLimits LIMITS = new ExecutionLimits(Long.MAX_VALUE, ExecutionLimits.DEFAULT_MAX_SEGMENTS, Long.MAX_VALUE);
    private static final int ROUND_COUNT = Integer.getInteger("retention.fuzz-rounds", 500);
    private static final List<byte[]> PLANS = createPlans();
    private static final List<byte[]> BATCHES = createBatches();

    enum Input
    {
        PLAN,
        BATCH,
        ACTIVITY,
        EVENT_DAYS,
        EVENT_DETAILS,
        ID_LIST,
        RELEASED_VALUES,
        REPORT,
        PARTIAL_RESULT,
    }

    @ParameterizedTest
    @EnumSource(Input.class)
    @Timeout(value = 60, threadMode = SEPARATE_THREAD)
    void testMutatedInputIsReadOrRejected(Input input)
    {
        Fuzzer fuzzer = new Fuzzer(input.name().hashCode(), RetentionException.class::isInstance);
        int acceptedCount = 0;
        for (int round = 0; round < ROUND_COUNT; round++) {
            acceptedCount += fuzzer.tryCall("round " + round, () -> new MutatedRefresh(fuzzer, input).execute()) ? 1 : 0;
        }
        fuzzer.assertNoFailures();
        assertThat(acceptedCount).isBetween(ROUND_COUNT / 50, ROUND_COUNT - ROUND_COUNT / 50);
    }

    @Test
    void testRequestWithTooShortSourceTtlIsRejected()
    {
        byte[] request = StoreSamples.listRequests().get(0).serialize();
        request[Bytes.indexOf(request, "DAYS".getBytes(UTF_8)) + "DAYS".length()] = 2;
        assertThatThrownBy(() -> RefreshRequest.deserialize(TestingValues.withChecksum(request)))
                .isInstanceOf(RetentionException.class)
                .hasMessageContainingAll("the source_ttl", "must be from 3 to 2147483647, but is 2");
    }

    @Test
    void testReloadRangeCountIsLimited()
    {
        ReloadRange range = ReloadRange.parseList("undated").get(0);
        assertThat(StoreSamples.createRequest(RefreshKind.RELOAD, nCopies(1000, range), Optional.empty()).reloads()).hasSize(1000);
        assertThatThrownBy(() -> StoreSamples.createRequest(RefreshKind.RELOAD, nCopies(1001, range), Optional.empty()))
                .hasMessageStartingWith("reload must have at most 1,000 days or ranges, but has 1,001");
    }

    @Test
    void testGrowthOfAncientEventStartsInYear1000()
    {
        Partition partition = new Partition(Optional.of(FIRST_DAY), false);
        List<Row> rows = Stream.of(LocalDate.ofEpochDay(Integer.MIN_VALUE), FIRST_DAY)
                .map(day -> new Row(0, partition, true, new Event(1, day.atStartOfDay(), true, true, List.of("a"), BigDecimal.ZERO)))
                .toList();
        InMemoryStore store = InMemoryStore.EMPTY.refresh(rows, true, new Declaration("4d", true, 1), StoreSamples.listRequests().get(0), NOW);
        int viewIndex = StoredViews.NAMES.indexOf("growth_monthly");
        List<String> periods = new TextRowWriter(SPECS.get(viewIndex), SEGMENTS).drain(store.results().get(viewIndex)::advance);
        assertThat(periods).hasSize(1024 * 12 + 3).first().asString().startsWith("1000-01-01 ");
    }

    private static List<byte[]> createPlans()
    {
        PartitionCounts counts = new PartitionCounts();
        addSourceRows(counts);
        return StoreSamples.listLedgers().stream()
                .map(Ledger::deserialize)
                .flatMap(ledger -> StoreSamples.listRequests().stream().map(request -> new RefreshScope(ledger, request, NOW.toInstant())))
                .map(scope -> ShardPlan.split(new RefreshPlan(scope, counts), 1).get(0))
                .toList();
    }

    private static void addSourceRows(PartitionCounts counts)
    {
        for (int index = 0; index < DAY_COUNT; index++) {
            counts.addRows(2 * (FIRST_DAY.toEpochDay() + index), 5, 1, 7);
        }
    }

    private static List<byte[]> createBatches()
    {
        GroupedEntryAggregator aggregator = new GroupedEntryAggregator();
        addSourceRows(aggregator.getCounts());
        UserKey key = new UserKey();
        EventEntry entry = new EventEntry();
        for (int index = 0; index < 2 * DAY_COUNT; index++) {
            int day = (int) FIRST_DAY.toEpochDay() + index % DAY_COUNT;
            key.setNumber(index / 2);
            entry.set(day - index % 2, 3600 * index, 2 * day, index % 4, 1 + index % 3);
            entry.getAmount().setDecimal(index % 3, 0);
            aggregator.addEntry(0, IdKind.NUMERIC, key, Longs.toByteArray(index / 2), aggregator.getNames().getOrAddName("name" + index % 2), entry);
        }
        return aggregator.takeBatches(0);
    }

    /**
     * Runs both stages for one shard, with one mutated blob of the kind {@code mutatedInput}.
     */
    private static final class MutatedRefresh
            implements ShardRefreshExecution.Output
    {
        private final Fuzzer fuzzer;
        private final Input mutatedInput;
        private final ShardReport report = new ShardReport();
        private final FinalAnalysisExecution view = new FinalAnalysisExecution(SEGMENTS, NOW, LIMITS);
        private final int mergedSpecIndex;
        private boolean hasMutated;

        MutatedRefresh(Fuzzer fuzzer, Input mutatedInput)
        {
            this.fuzzer = fuzzer;
            this.mutatedInput = mutatedInput;
            this.mergedSpecIndex = fuzzer.nextInt(SPECS.size());
        }

        Ledger execute()
        {
            EventRoles roles = fuzzer.selectElement(List.of(EventRoles.UNSPECIFIED, new EventRoles(List.of("name0"), List.of())));
            RefreshSettings settings = new RefreshSettings(IdKind.NUMERIC, fuzzer.nextInt(10) > 0, fuzzer.nextInt(2) == 0, true, roles);
            ShardRefreshExecution shard = new ShardRefreshExecution(SPECS, settings, SEGMENTS, NOW, LIMITS);
            shard.setPlan(mutate(Input.PLAN, fuzzer.selectElement(PLANS)));
            BATCHES.forEach(batch -> shard.addBatch(mutate(Input.BATCH, batch), SEGMENTS.getAllNullSegmentId()));
            StoreSamples.listRows().forEach(row -> shard.addStoredRow(mutateRow(row)));
            shard.addReleasedValues(mutateValues(Input.RELEASED_VALUES, StoreSamples.listRows(ChunkRow.Activity.class).get(0)));
            Steps.runUntilFinished(() -> shard.advance(new WorkBudget(10_000), this));
            Steps.runUntilFinished(() -> view.advance(new WorkBudget(10_000), new DiscardingRowWriter()));

            LedgerUpdate update = new LedgerUpdate(report);
            LedgerUpdate.checkShardCount(update.getNextShardCount());
            // the column newest_day is a date
            report.getNewestDay().ifPresent(Math::toIntExact);
            return checkReadable(update.createLedger("operator"));
        }

        @Override
        public void writeRow(ShardPlan plan, ChunkRow row) {}

        @Override
        public void writeReport(ShardPlan plan, byte[] shardReport)
        {
            report.mergeFrom(mutatedInput == Input.REPORT ? fuzzer.mutateBlob(shardReport) : shardReport);
        }

        @Override
        public void write(int specIndex, PartialResult partialResult)
        {
            if (specIndex == mergedSpecIndex) {
                byte[] content = partialResult.content().toByteArray();
                byte[] mutated = selectForMutation(Input.PARTIAL_RESULT) ? fuzzer.mutateBytes(content) : content;
                ByteWriter writer = new ByteWriter();
                writer.appendBytes(mutated, 0, mutated.length);
                view.addPartialResult(new PartialResult(partialResult.kind(), partialResult.segment(), writer).serialize(), partialResult::segment);
            }
        }

        @Override
        public boolean isFull()
        {
            return false;
        }

        // A ledger that is written but cannot be read would make the store unusable
        private static Ledger checkReadable(Ledger ledger)
        {
            byte[] bytes = ledger.serialize();
            try {
                return Ledger.deserialize(bytes);
            }
            catch (RetentionException e) {
                throw new IllegalStateException("The written ledger is not readable: " + e.getMessage(), e);
            }
        }

        private ChunkRow mutateRow(ChunkRow row)
        {
            if (row instanceof ChunkRow.Activity activity) {
                return mutateValues(Input.ACTIVITY, activity);
            }
            if (row instanceof ChunkRow.Events events) {
                EventList list = new EventList(mutate(Input.EVENT_DAYS, events.list().days()), mutate(Input.EVENT_DETAILS, events.list().details()));
                return new ChunkRow.Events(row.chunk(), events.segment(), events.name(), events.hasNames(), list);
            }
            return new ChunkRow.Ids(row.chunk(), mutate(Input.ID_LIST, ((ChunkRow.Ids) row).list()));
        }

        private ChunkRow.Activity mutateValues(Input input, ChunkRow.Activity row)
        {
            return new ChunkRow.Activity(
                    row.chunk(),
                    row.segment(),
                    mutateValue(input, row.starts()),
                    mutateValue(input, row.returns()),
                    mutateValue(input, row.amounts()),
                    mutateValue(input, row.others()));
        }

        private Optional<UserSetValue> mutateValue(Input input, Optional<UserSetValue> value)
        {
            return value.map(original -> UserSetValue.parse(mutate(input, original.getBytes())));
        }

        private byte[] mutate(Input input, byte[] blob)
        {
            return selectForMutation(input) ? fuzzer.mutateBlob(blob) : blob;
        }

        // An input can have several blobs, so the first is not always selected
        private boolean selectForMutation(Input input)
        {
            boolean isSelected = input == mutatedInput && !hasMutated && fuzzer.nextInt(3) > 0;
            hasMutated |= isSelected;
            return isSelected;
        }
    }
}
