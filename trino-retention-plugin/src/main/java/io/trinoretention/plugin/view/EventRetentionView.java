package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.plugin.declaration.AnalysisCallBuilder;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * A retention view for every pair of start and return event. It has no table function, so a filter on either name reaches the scans.
 *
 * @param retentionViewName the retention view whose settings it has
 */
public record EventRetentionView(String retentionViewName)
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        AnalysisArguments arguments = source.getDeclaration().getStoredViewSpec(retentionViewName).toArguments();
        RetentionSpec spec = RetentionSpec.TYPE.createSpec(arguments.withOptional(CommonParameters.AMOUNT, Optional.empty()));

        List<ViewColumn> columns = new ArrayList<>();
        columns.add(new ViewColumn("start_event", VARCHAR, "The event that puts a user in a cohort, or (any). Filter by it"));
        columns.add(new ViewColumn("return_event", VARCHAR, "The event that counts as coming back, or (any). Filter by it"));
        columns.addAll(ViewColumn.listResultColumns(source, spec));
        columns.addAll(ViewColumn.listCompleteVariants(spec));
        String comment = "Retention for each pair of start and return event, by " + spec.granularity().getSqlName();
        return new ViewQuery(comment, columns, selectRows(source, EventData.of(source, data), spec));
    }

    // The outer join keeps the members of a chunk in which no user has the return event.
    // The names are unnested after their join: Trino would otherwise make them its probe side, and count every chunk on one thread.
    private static Sql selectRows(ResolvedSource source, EventData events, RetentionSpec spec)
    {
        List<Sql> aliases = source.getSegmentAliases();
        // a row type needs a field
        Sql segment = Sql.call("ROW", aliases.isEmpty() ? Sql.TRUE : Sql.join(", ", aliases));
        List<Sql> segmentFields = IntStream.range(0, aliases.size())
                .mapToObj(index -> Sql.template("segment[${field}]").bind("field", Sql.literal(index + 1)).build().as(aliases.get(index)))
                .toList();
        return Sql.template(
                        """
                        SELECT start_event, return_event${segment_fields}, cell.*
                        FROM (
                            SELECT start_event, return_event, segment, retention_merge_counters(counters) AS counters
                            FROM (
                                SELECT
                                    starts.event_name AS start_event, names.return_event,
                                    retention_count_pair(analysis, starts.parts, returns.parts, starts.event_name = names.return_event) AS segment_counters
                                FROM (
                                    ${starts}) AS starts
                                CROSS JOIN (
                                    SELECT event_names || ${any_event} AS return_events, ${analysis} AS analysis
                                    FROM (
                                        ${summary}))
                                CROSS JOIN UNNEST(return_events) AS names (return_event)
                                LEFT JOIN (
                                    ${returns}) AS returns
                                ON returns.chunk_id = starts.chunk_id AND returns.event_name = names.return_event)
                            CROSS JOIN UNNEST(segment_counters) AS counted (segment, counters)
                            GROUP BY start_event, return_event, segment)
                        CROSS JOIN UNNEST(retention_pair_rows(counters)) AS cell (${columns})
                        """)
                .bind("segment_fields", Sql.withLeadingCommas(segmentFields))
                // the time of day decides only between segments
                .bind("starts", collectParts(events.selectChunkParts(!aliases.isEmpty()), segment))
                .bind("analysis", new AnalysisCallBuilder(source).createChunkAnalysis(spec))
                .bind("summary", events.selectSummary())
                .bind("any_event", EventData.ANY_EVENT)
                .bind("returns", collectParts(events.selectChunkParts(false), Sql.TRUE))
                .bind("columns", Sql.join(", ", spec.getResultColumns().stream().map(column -> Sql.identifier(column.name())).toList()))
                .build();
    }

    // The grouping also spreads the chunks over all threads, which a scan of one small file does not
    private static Sql collectParts(Sql parts, Sql segment)
    {
        return Sql.template(
                        """
                        SELECT chunk_id, event_name, array_agg(ROW(${segment}, activity, event_days, event_details)) AS parts
                        FROM (
                            ${parts})
                        GROUP BY chunk_id, event_name
                        """)
                .bind("segment", segment)
                .bind("parts", parts)
                .build();
    }
}
