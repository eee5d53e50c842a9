package io.trinoretention.plugin.store;

import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.plugin.declaration.AnalysisCallBuilder;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.storeschema.RowKind;
import io.trinoretention.plugin.storeschema.StoreSchema;
import io.trinoretention.plugin.view.EventData;

import java.util.List;
import java.util.stream.Stream;

import static io.trino.spi.type.VarbinaryType.VARBINARY;

/**
 * Reads named events from the event lists of a store. Every view reads the summary, so only that checks the store's row counts.
 */
record StoredEventData(ResolvedSource source, StoreTable store)
        implements EventData
{
    @Override
    public Sql selectStatistics()
    {
        return Sql.template(
                        """
                        SELECT *
                        FROM UNNEST(retention_event_statistics((
                            ${summary}))) AS statistics (event_name, event_count, user_count, first_day, last_day)
                        """)
                .bind("summary", store.selectIfIntact(Sql.of("arbitrary(event_summary)"), List.of(RowKind.LEDGER.getSqlName())))
                .build();
    }

    @Override
    public Sql selectSummary()
    {
        List<String> kinds = Stream.of(RowKind.LEDGER, RowKind.ACTIVITY, RowKind.EVENTS).map(RowKind::getSqlName).toList();
        return Sql.template(
                        """
                        SELECT
                            retention_event_names(blobs[1]) AS event_names,
                            retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
                            from_big_endian_64(xxhash64(blobs[2])) AS store_version
                        FROM (
                            ${blobs}) AS summary (blobs)
                        """)
                .bind("blobs", store.selectIfIntact(Sql.of("ARRAY[arbitrary(event_summary), arbitrary(ledger)]"), kinds))
                .build();
    }

    // The keys are the probe side, whose values a join does not copy for each match
    @Override
    public Sql selectActivityWithCounts()
    {
        return Sql.template(
                        """
                        SELECT
                            shard, event_name${segments},
                            retention_list_activity(event_days, event_details, user_keys) AS activity,
                            retention_list_counts(event_days, user_keys) AS event_counts,
                            retention_list_amounts(event_days, event_details, user_keys) AS amounts,
                            newest_days,
                            retention_pack_list(store_version, ${chunk_id}, event_days, event_details) AS packed_activity,
                            retention_pack_list(store_version, ${chunk_id}, event_days, NULL) AS packed_counts
                        FROM (
                            SELECT shard, chunk, retention_chunk_keys(flatten(array_agg(ARRAY[starts, returns, others]))) AS user_keys
                            FROM ${store}
                            WHERE kind = 'activity'
                            GROUP BY shard, chunk)
                        JOIN (
                            ${lists}) USING (shard, chunk)
                        CROSS JOIN (
                            ${summary})
                        """)
                .bind("chunk_id", StoreSchema.CHUNK_ID)
                .bind("summary", selectSummary())
                .bind("segments", Sql.withLeadingCommas(source.getSegmentAliases()))
                .bind("store", store.getName())
                .bind("lists", selectLists())
                .build();
    }

    @Override
    public Sql selectChunkParts(boolean needsFirstTimes)
    {
        return Sql.template(
                        """
                        SELECT ${chunk_id} AS chunk_id, *, CAST(NULL AS varbinary) AS activity
                        FROM (
                            SELECT shard, chunk, event_name${segments}, event_days, ${details} AS event_details
                            FROM (
                                ${lists})
                            WHERE event_name <> ${any_event}
                            UNION ALL
                            SELECT shard, chunk, ${any_event}${segments}, event_days, ${details}
                            FROM (
                                ${lists}))
                        """)
                .bind("segments", Sql.withLeadingCommas(source.getSegmentAliases()))
                .bind("chunk_id", StoreSchema.CHUNK_ID)
                .bind("details", selectDetailsIf(needsFirstTimes))
                .bind("lists", selectLists())
                .bind("any_event", ANY_EVENT)
                .build();
    }

    @Override
    public Sql selectPredictors(PredictorsSpec spec)
    {
        return Sql.template(
                        """
                        SELECT result.*
                        FROM (
                            SELECT retention_merge_counters(retention_count_lists(analysis, lists, ${has_roles})) AS counters
                            FROM (
                                SELECT array_agg(ROW(event_name, event_days, ${details})) AS lists
                                FROM (
                                    ${lists})
                                GROUP BY shard, chunk)
                            CROSS JOIN (
                                SELECT ${analysis} AS analysis
                                FROM (
                                    ${summary})))
                        CROSS JOIN UNNEST(retention_predictor_rows(counters)) AS result (${columns})
                        """)
                .bind("has_roles", Sql.literal(source.hasRoles()))
                .bind("details", selectDetailsIf(source.hasRoles()))
                .bind("lists", selectLists())
                .bind("analysis", new AnalysisCallBuilder(source).createChunkAnalysis(spec))
                .bind("summary", selectSummary())
                .bind("columns", Sql.join(", ", spec.getResultColumns().stream().map(column -> Sql.identifier(column.name())).toList()))
                .build();
    }

    // The details are the larger part of a list
    private static Sql selectDetailsIf(boolean isNeeded)
    {
        return isNeeded ? StoreSchema.EVENT_DETAILS.toSql() : Sql.cast(Sql.NULL, VARBINARY);
    }

    private Sql selectLists()
    {
        return Sql.template("SELECT shard, chunk, event_name, event_days, event_details${segments} FROM ${store} WHERE kind = 'events' AND has_names")
                .bind("segments", store.selectSegments())
                .bind("store", store.getName())
                .build();
    }
}
