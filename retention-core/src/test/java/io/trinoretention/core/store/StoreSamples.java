package io.trinoretention.core.store;

import com.google.common.collect.ImmutableListMultimap;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.distributed.ChunkAnalysis;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.format.EventList;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.core.io.ByteWriter;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.StoreModel.Declaration;
import io.trinoretention.core.oracle.StoreModel.Partition;
import io.trinoretention.core.oracle.StoreModel.Row;
import io.trinoretention.core.scan.ScanInput;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.store.event.ChunkKeys;
import io.trinoretention.core.store.event.EventListDecoder;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.ledger.StoreDefinition;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.ReloadRange;
import io.trinoretention.core.store.refresh.ChunkRow;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.core.time.ObservationBounds;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The valid blobs of a small store, which fuzz tests mutate.
 */
public final class StoreSamples
{
    public static final LocalDate FIRST_DAY = LocalDate.of(2024, 3, 1);
    public static final int DAY_COUNT = 4;
    public static final ZonedDateTime NOW = FIRST_DAY.plusDays(DAY_COUNT).atStartOfDay(ZoneOffset.UTC);

    private static final StoreDefinition DEFINITION = new StoreDefinition("a.b", "c.d.e", "day", Map.of("user_id", "id"), Map.of("plan", "varchar"), true);
    private static final InMemoryStore STORE = InMemoryStore.EMPTY.refresh(
            IntStream.range(0, 3 * DAY_COUNT).mapToObj(StoreSamples::createRow).toList(),
            true,
            new Declaration("4d", true, 1),
            createRequest(RefreshKind.FIRST_LOAD, List.of(), Optional.empty()),
            NOW);

    private StoreSamples() {}

    public static List<ChunkRow> listRows()
    {
        return STORE.rows().stream().map(InMemoryStore.StoredRow::row).toList();
    }

    public static <T extends ChunkRow> List<T> listRows(Class<T> kind)
    {
        return listRows().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /**
     * Returns activity values and amounts values.
     */
    public static List<byte[]> listValues()
    {
        return listRows(ChunkRow.Activity.class).stream()
                .flatMap(row -> Stream.concat(row.streamUserValues(), row.amounts().stream()))
                .map(UserSetValue::getBytes)
                .toList();
    }

    public static List<EventList> listEventLists()
    {
        return listRows(ChunkRow.Events.class).stream().map(ChunkRow.Events::list).toList();
    }

    public static byte[] createChunkKeys()
    {
        return ChunkKeys.serialize(listRows(ChunkRow.Activity.class).stream().flatMap(ChunkRow.Activity::streamUserValues).toList());
    }

    public static List<ChunkAnalysis> listChunkAnalyses()
    {
        AnalysisArguments arguments = AnalysisArguments.empty()
                .with(RetentionSpec.GRANULARITY, Granularity.MONTH)
                .with(RetentionSpec.MAX_OFFSET, 3)
                .with(PredictorsSpec.OBSERVATION_DAYS, 1)
                .with(PredictorsSpec.OUTCOME_START_DAY, 1)
                .with(PredictorsSpec.OUTCOME_END_DAY, 3);
        long lastSecond = NOW.plusDays(100).toEpochSecond() - 1;
        return Stream.of(RetentionSpec.TYPE, PredictorsSpec.TYPE, GrowthSpec.TYPE)
                .<AnalysisSpec.Mergeable>map(type -> type.createSpec(arguments))
                .map(spec -> new ChunkAnalysis(spec, new ObservationBounds(lastSecond, lastSecond + 1)))
                .toList();
    }

    public static List<byte[]> listChunkCounters()
    {
        List<ScanInput> inputs = EventListDecoder.decodeScanInputs(ImmutableListMultimap.of("open", new EventListReader(listEventLists().get(0))), true);
        return listChunkAnalyses().stream()
                .flatMap(analysis -> analysis.count(inputs, SegmentDictionary.withoutColumns()).values().stream())
                .toList();
    }

    public static List<byte[]> listLedgers()
    {
        Ledger imported = Ledger.describeImport(List.of(2 * FIRST_DAY.toEpochDay(), 2 * FIRST_DAY.toEpochDay() + 2));
        return List.of(STORE.ledger().serialize(), createLedgerV1(), imported.serialize(), Ledger.EMPTY.serialize());
    }

    public static List<RefreshRequest> listRequests()
    {
        return List.of(
                createRequest(RefreshKind.FIRST_LOAD, List.of(), Optional.empty()),
                createRequest(RefreshKind.REFRESH, List.of(), Optional.empty()),
                createRequest(RefreshKind.REBUILD, List.of(), Optional.empty()),
                createRequest(RefreshKind.RELOAD, ReloadRange.parseList("2024-03-01..2024-03-02:false,undated"), Optional.empty()),
                createRequest(RefreshKind.ERASE, List.of(), listRows(ChunkRow.Activity.class).get(0).starts()));
    }

    public static RefreshRequest createRequest(RefreshKind kind, List<ReloadRange> reloads, Optional<UserSetValue> erasedUsers)
    {
        return new RefreshRequest(kind, "a.b", DEFINITION, Optional.empty(), SourceTtl.ofDays(4), true, false, reloads, !reloads.isEmpty(), false, erasedUsers);
    }

    // Every fifth event arrives a day late
    private static Row createRow(int index)
    {
        LocalDate day = FIRST_DAY.plusDays(index % DAY_COUNT);
        Event event = new Event(
                index % 5,
                day.minusDays(index % 5 == 0 ? 1 : 0).atTime(index, 30),
                index % 3 == 0,
                index % 2 == 0,
                List.of(index < 8 ? "a" : "b"),
                BigDecimal.valueOf(index % 4));
        return new Row(0, new Partition(Optional.of(day), false), true, event);
    }

    private static byte[] createLedgerV1()
    {
        long millis = NOW.toInstant().toEpochMilli();
        ByteWriter writer = new ByteWriter().writeText("RLDG").writeUnsigned(1).writeSigned(millis).writeSigned(millis);
        for (long day = FIRST_DAY.toEpochDay(); day < FIRST_DAY.toEpochDay() + DAY_COUNT; day++) {
            writer.writeSigned(2 * day);
            // the live rows and the expired rows: count, skipped count, number of days, day
            writer.writeUnsigned(3).writeUnsigned(1).writeUnsigned(1).writeSigned(day);
            writer.writeUnsigned(day % 2).writeUnsigned(0).writeUnsigned(1).writeSigned(day - 1);
            writer.writeUnsigned(0);
        }
        return ChecksummedBytes.appendChecksum(writer);
    }
}
