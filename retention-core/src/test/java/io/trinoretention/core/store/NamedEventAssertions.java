package io.trinoretention.core.store;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.distributed.ChunkAnalysis;
import io.trinoretention.core.analysis.distributed.SpecSerializer;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.format.EventListReader;
import io.trinoretention.core.oracle.Event;
import io.trinoretention.core.oracle.EventNaming;
import io.trinoretention.core.oracle.ReferenceImplementation;
import io.trinoretention.core.oracle.TextRowWriter;
import io.trinoretention.core.scan.SegmentDictionary;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.store.event.EventListDecoder;
import io.trinoretention.core.store.event.EventSummary;
import io.trinoretention.core.store.refresh.ChunkRow;
import io.trinoretention.core.time.CutoffPolicy;

import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Compares the event summary and the event lists of a store with the events of its model.
 */
final class NamedEventAssertions
{
    private static final PredictorsSpec PREDICTORS = PredictorsSpec.TYPE.createSpec(AnalysisArguments.empty()
            .with(PredictorsSpec.OBSERVATION_DAYS, 3)
            .with(PredictorsSpec.OUTCOME_START_DAY, 3)
            .with(PredictorsSpec.OUTCOME_END_DAY, 6));
    // Its arguments make the newest day that of any name
    private static final RetentionSpec NAMED_SPEC = RetentionSpec.TYPE.createSpec(InMemoryStore.SPECS.get(0).toArguments()
            .with(CommonParameters.START_EVENTS, List.of(EventNaming.ANY)));

    private NamedEventAssertions() {}

    /**
     * @param events with their roles, and with a null name if they were stored before names were declared
     */
    static void assertMatches(InMemoryStore store, List<Event> events, ZonedDateTime now, String description)
    {
        assertThat(EventSummary.deserialize(store.summary().serialize()).getStatistics())
                .as(description)
                .map(name -> List.<Object>of(name.eventName(), name.eventCount(), name.userCount(), name.firstDay(), name.lastDay()))
                .containsExactlyInAnyOrderElementsOf(computeStatistics(events));

        // users with unnamed history are left out, but their events still determine the newest day
        Set<Integer> excludedUsers = events.stream().filter(event -> event.name() == null).map(Event::user).collect(toSet());
        List<Event> countedEvents = events.stream()
                .map(event -> excludedUsers.contains(event.user()) ? new Event(event.user(), event.time(), false, false, event.segment(), null) : event)
                .map(NamedEventAssertions::removeSegment)
                .toList();
        ReferenceImplementation reference = new ReferenceImplementation(NAMED_SPEC, now, countedEvents);
        if (!reference.hasNoPresentEvent()) {
            assertThat(computePredictors(store, now)).as(description).isEqualTo(reference.computePredictors(PREDICTORS, 0));
        }
    }

    private static List<List<Object>> computeStatistics(List<Event> events)
    {
        return events.stream()
                .filter(event -> event.name() != null && !event.name().equals(EventNaming.ANY))
                .collect(groupingBy(Event::name))
                .values().stream()
                .map(rows -> List.<Object>of(
                        rows.get(0).name(),
                        (long) rows.size(),
                        rows.stream().map(Event::user).distinct().count(),
                        rows.stream().mapToLong(event -> event.getDay().toEpochDay()).min().orElseThrow(),
                        rows.stream().mapToLong(event -> event.getDay().toEpochDay()).max().orElseThrow()))
                .toList();
    }

    private static List<String> computePredictors(InMemoryStore store, ZonedDateTime now)
    {
        List<Long> newestDays = CutoffPolicy.selectNewestDays(store.ledger().eventCounts().keySet(), now);
        ChunkAnalysis analysis = ChunkAnalysis.create(SpecSerializer.serialize(PREDICTORS).toByteArray(), Optional.empty(), newestDays, now).orElseThrow();
        Map<List<Long>, ListMultimap<String, EventListReader>> listsByChunk = new HashMap<>();
        for (InMemoryStore.StoredRow stored : store.rows()) {
            if (stored.row() instanceof ChunkRow.Events row && row.hasNames()) {
                listsByChunk.computeIfAbsent(List.of((long) stored.shard(), row.chunk()), chunk -> ArrayListMultimap.create())
                        .put(row.name().orElse(EventNaming.ANY), new EventListReader(row.list()));
            }
        }
        SegmentDictionary segments = SegmentDictionary.withoutColumns();
        List<ResultColumn.Type> types = PREDICTORS.getResultColumns().stream().map(ResultColumn::type).toList();
        return listsByChunk.values().stream()
                .map(lists -> EventListDecoder.decodeScanInputs(lists, true))
                .flatMap(inputs -> analysis.count(inputs, segments).values().stream())
                .reduce(ChunkAnalysis::merge)
                .map(counters -> new TextRowWriter(PREDICTORS, segments).drain(ChunkAnalysis.createOutput(counters, types)::advance))
                .orElse(List.of());
    }

    private static Event removeSegment(Event event)
    {
        return new Event(event.user(), event.time(), event.isStart(), event.isReturn(), List.of(), event.amount(), event.name());
    }
}
