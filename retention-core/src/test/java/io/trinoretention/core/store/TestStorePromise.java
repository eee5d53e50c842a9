package io.trinoretention.core.store;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import io.trinoretention.core.RetentionException;
import io.trinoretention.core.aggregation.GroupedValueAggregator;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.format.Resolution;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.format.ValueContent;
import io.trinoretention.core.format.ValueType;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.EventNaming;
import io.trinoretention.core.oracle.RandomSource;
import io.trinoretention.core.oracle.ReferenceImplementation;
import io.trinoretention.core.oracle.StoreModel;
import io.trinoretention.core.oracle.StoreModel.Declaration;
import io.trinoretention.core.oracle.StoreModel.Partition;
import io.trinoretention.core.oracle.StoreModel.Row;
import io.trinoretention.core.oracle.StoreModel.Run;
import io.trinoretention.core.oracle.TextRowWriter;
import io.trinoretention.core.store.ledger.LedgerPartition;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.ledger.RefreshRecord;
import io.trinoretention.core.store.ledger.StoreDefinition;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.ReloadRange;
import org.junit.jupiter.api.Test;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * After every refresh, each view equals a full computation over the live partitions of the source and the archived ones of the store.
 */
final class TestStorePromise
{
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 2, 20);
    private static final Run PLAIN_RUN = new Run(false, Set.of(), false);

    @Test
    void testRandomHistories()
    {
        Multiset<String> outcomes = HashMultiset.create();
        for (int seed = 0; seed < 250; seed++) {
            checkHistory(seed, outcomes);
        }
        for (String outcome : List.of("refresh", "rebuild", "reload", "erase", "archived", "lost rows", "--force", "named", "partly named")) {
            assertThat(outcomes.count(outcome)).as(outcome).isGreaterThan(100);
        }
    }

    @Test
    void testLargeShardIsCutIntoChunksAndThenSplit()
    {
        Partition partition = new Partition(Optional.of(FIRST_DAY), false);
        List<Row> rows = IntStream.range(0, 1_100_000)
                .mapToObj(user -> new Row(0, partition, true, new Event(user, FIRST_DAY.atStartOfDay(), true, false, List.of("a"), BigDecimal.ZERO)))
                .toList();
        Declaration declaration = new Declaration("3d", true, 1);
        ZonedDateTime now = FIRST_DAY.plusDays(5).atStartOfDay(ZoneOffset.UTC);

        InMemoryStore store = InMemoryStore.EMPTY.refresh(rows, true, declaration, createRequest(RefreshKind.FIRST_LOAD, declaration, PLAIN_RUN), now);
        assertThat(store.rows()).hasSizeGreaterThan(3).allMatch(stored -> stored.row().getSizeInBytes() < UserSetValue.MAX_STORED_BYTES / 2);
        assertThat(store.nextShardCount()).isEqualTo(2);

        store = store.refresh(List.of(), true, declaration, createRequest(RefreshKind.REFRESH, declaration, PLAIN_RUN), now);
        assertThat(store.rows()).extracting(InMemoryStore.StoredRow::shard).containsOnly(0, 1);
        assertThat(readView(store, 0)).singleElement().asString().startsWith("2024-02-20 a 0 1100000 0 ");
    }

    private static void checkHistory(int seed, Multiset<String> outcomes)
    {
        boolean isTable = seed % 3 > 0;
        Random random = new Random(seed);
        RandomSource source = new RandomSource(seed, FIRST_DAY, seed % 2 == 0);
        StoreModel model = new StoreModel(isTable);
        InMemoryStore store = InMemoryStore.EMPTY;
        // in half of the histories, names are declared at some step, often after history was archived
        Random namingRandom = new Random(~seed);
        EventNaming naming = EventNaming.NONE;
        EventNaming storedNaming = naming;
        boolean wasRefused = false;
        for (int step = 0; step < 20; step++) {
            String description = "seed %s, step %s".formatted(seed, step);
            Declaration declaration = source.getDeclaration();
            ZonedDateTime now = source.getToday().atTime(random.nextInt(24), 0).atZone(ZoneOffset.UTC);
            Run run = step == 0 ? PLAIN_RUN : source.drawRun(model.getPartitions(), wasRefused);
            naming = seed % 4 < 2 ? naming.drawNext(namingRandom) : naming;
            List<Row> rows = naming.addNames(source.getRows());
            RefreshKind kind = step == 0 ? RefreshKind.FIRST_LOAD : getKind(run);
            try {
                store = store.refresh(rows, isTable, declaration, naming, createRequest(kind, declaration, naming, run, Optional.empty()), now);
                wasRefused = false;
            }
            catch (RetentionException e) {
                assertThat(e).as(description).hasMessageContaining("Nothing was changed");
                outcomes.add(e.getMessage().contains("--force") ? "--force" : "lost rows");
                wasRefused = true;
            }
            boolean hasOtherColumns = !naming.getColumns().equals(storedNaming.getColumns());
            Run modelRun = new Run(run.isRebuild() || hasOtherColumns, run.reloads(), run.isForced());
            assertThat(model.refresh(rows, declaration, source.getToday(), modelRun)).as(description).isEqualTo(!wasRefused);
            if (!wasRefused) {
                storedNaming = naming;
                assertMatches(store, model, naming, now, description);
                if (naming.hasNames()) {
                    outcomes.add(model.getEvents().stream().allMatch(event -> event.name() != null) ? "named" : "partly named");
                }
                outcomes.add(getLastRefresh(store).kind().getSqlName());
                outcomes.add("archived", (int) getLastRefresh(store).partitionsArchived());

                OptionalInt erasedUser = source.drawErasedUser();
                if (erasedUser.isPresent()) {
                    store = store.refresh(List.of(), isTable, declaration, naming, createErasure(declaration, naming, erasedUser.orElseThrow()), now);
                    assertThat(getLastRefresh(store).usersErased()).as(description).isEqualTo(model.erase(erasedUser.orElseThrow()) ? 1 : 0);
                    assertMatches(store, model, naming, now, description + ", after an erasure");
                    outcomes.add("erase");
                }
            }
            // no change is a repeated refresh, and several days are missed ones
            source.advanceClock();
            IntStream.range(0, random.nextInt(4)).forEach(change -> source.change());
        }
    }

    private static void assertMatches(InMemoryStore store, StoreModel model, EventNaming naming, ZonedDateTime now, String description)
    {
        List<Event> events = naming.applyRoles(model.getEvents());
        Collection<LedgerPartition> partitions = store.ledger().partitions().values();
        assertThat(partitions.stream().mapToLong(LedgerPartition::rowCount).sum()).as(description).isEqualTo(model.getRowCount());
        assertThat(partitions.stream().mapToLong(LedgerPartition::skippedRowCount).sum()).as(description).isEqualTo(model.getRowCount() - events.size());
        assertThat(Maps.filterValues(store.ledger().partitions(), LedgerPartition::isArchived).keySet())
                .as(description)
                .containsExactlyInAnyOrderElementsOf(model.getArchivedPartitions().stream().map(InMemoryStore::toPartitionId).toList());
        assertThat(store.ledger().eventCounts())
                .as(description)
                .isEqualTo(events.stream().collect(groupingBy(event -> event.getDay().toEpochDay(), counting())));
        assertThat(store.listUserIds())
                .as(description)
                .containsExactlyInAnyOrderElementsOf(events.stream().map(event -> (long) event.user()).collect(toSet()));

        // the daily views show every entry, and the others are counted from the same values
        AnalysisArguments arguments = InMemoryStore.SPECS.get(0).toArguments()
                .withList(CommonParameters.START_EVENTS, naming.roles().startEvents())
                .withList(CommonParameters.RETURN_EVENTS, naming.roles().returnEvents());
        ReferenceImplementation reference = new ReferenceImplementation(RetentionSpec.TYPE.createSpec(arguments), now, events);
        if (!reference.hasNoPresentEvent()) {
            RetentionSpec specWithoutAmounts = RetentionSpec.TYPE.createSpec(arguments.withOptional(CommonParameters.AMOUNT, Optional.empty()));
            assertThat(readView(store, StoredViews.NAMES.indexOf("retention_daily"))).as(description).isEqualTo(reference.computeRetention());
            assertThat(readView(store, StoredViews.NAMES.indexOf("growth_daily")))
                    .as(description)
                    .isEqualTo(new ReferenceImplementation(specWithoutAmounts, now, events).computeGrowth(List.of(7, 28), 1));
        }
        if (naming.hasNames()) {
            NamedEventAssertions.assertMatches(store, events, now, description);
        }
    }

    private static List<String> readView(InMemoryStore store, int index)
    {
        return new TextRowWriter(InMemoryStore.SPECS.get(index), InMemoryStore.SEGMENTS).drain(store.results().get(index)::advance);
    }

    private static RefreshRecord getLastRefresh(InMemoryStore store)
    {
        return Iterables.getLast(store.ledger().refreshes());
    }

    static RefreshKind getKind(Run run)
    {
        if (!run.reloads().isEmpty()) {
            return RefreshKind.RELOAD;
        }
        return run.isRebuild() ? RefreshKind.REBUILD : RefreshKind.REFRESH;
    }

    private static RefreshRequest createErasure(Declaration declaration, EventNaming naming, int user)
    {
        GroupedValueAggregator aggregator = new GroupedValueAggregator(UserSetValue.MAX_STORED_BYTES);
        UserKey key = new UserKey();
        key.setNumber(user);
        aggregator.addEvent(0, new ValueType(ValueContent.ACTIVITY, IdKind.NUMERIC, Resolution.DAY), key, 0);
        return createRequest(RefreshKind.ERASE, declaration, naming, PLAIN_RUN, aggregator.buildValue(0));
    }

    static RefreshRequest createRequest(RefreshKind kind, Declaration declaration, Run run)
    {
        return createRequest(kind, declaration, EventNaming.NONE, run, Optional.empty());
    }

    private static RefreshRequest createRequest(RefreshKind kind, Declaration declaration, EventNaming naming, Run run, Optional<UserSetValue> erasedUsers)
    {
        Map<String, String> segments = declaration.hasSegment() ? Map.of("label", "varchar") : Map.of();
        return new RefreshRequest(
                kind,
                "retention.shop",
                new StoreDefinition("retention.shop", "hive.app.events", "dt", naming.getColumns(), segments, true),
                Optional.empty(),
                declaration.sourceTtl().equals(StoreModel.UNSET) ? SourceTtl.UNSET : SourceTtl.parse(declaration.sourceTtl()),
                true,
                false,
                run.reloads().isEmpty() ? List.of() : ReloadRange.parseList(run.formatReloads()),
                run.isForced(),
                false,
                erasedUsers);
    }
}
