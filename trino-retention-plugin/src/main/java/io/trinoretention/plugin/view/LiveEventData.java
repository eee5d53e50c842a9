package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.declaration.SourceQueryBuilder;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static java.util.Objects.requireNonNull;

/**
 * Computes named events from the rows of a source that has no store. A chunk is a shard.
 */
final class LiveEventData
        implements EventData
{
    private static final Sql IS_NOT_SKIPPED = Sql.of("event_day <> 0 AND retention_key(user_id) IS NOT NULL");
    private static final Sql EVENT_NAME = Sql.of("event_name");
    private static final Sql ACTIVITY = Sql.of("retention_activity(user_id, event_time) AS activity");
    private static final Sql COUNTS = Sql.of("retention_amounts(user_id, event_time, 1) AS event_counts");

    private final ResolvedSource source;
    private final SourceQueryBuilder queryBuilder;

    LiveEventData(ResolvedSource source)
    {
        this.source = requireNonNull(source, "source is null");
        this.queryBuilder = new SourceQueryBuilder(source);
    }

    @Override
    public Sql selectStatistics()
    {
        return Sql.template(
                        """
                        SELECT *
                        FROM (
                            SELECT
                                event_name, count(*) AS event_count, count(DISTINCT retention_key(user_id)) AS user_count,
                                date_add('day', min(event_day), DATE '1970-01-01') AS first_day,
                                date_add('day', max(event_day), DATE '1970-01-01') AS last_day,
                                count(*) OVER () AS name_count
                            FROM (
                                ${events})
                            WHERE event_name <> ${any_event} AND ${is_not_skipped}
                            GROUP BY event_name)
                        WHERE retention_check_name_count(name_count)
                        """)
                .bind("events", queryBuilder.selectEvents())
                .bind("any_event", ANY_EVENT)
                .bind("is_not_skipped", IS_NOT_SKIPPED)
                .build();
    }

    @Override
    public Sql selectSummary()
    {
        return Sql.template(
                        """
                        SELECT event_names, retention_newest_days(event_days) AS newest_days
                        FROM (
                            SELECT
                                coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> ${any_event}), ARRAY[]) AS event_names,
                                array_agg(DISTINCT event_day) AS event_days
                            FROM (
                                SELECT DISTINCT event_name, event_day
                                FROM (
                                    ${events})
                                WHERE ${is_not_skipped}))
                        WHERE retention_check_name_count(cardinality(event_names))
                        """)
                .bind("any_event", ANY_EVENT)
                .bind("events", queryBuilder.selectEvents())
                .bind("is_not_skipped", IS_NOT_SKIPPED)
                .build();
    }

    @Override
    public Sql selectActivityWithCounts()
    {
        Sql amounts = source.hasColumn(SourceProperty.AMOUNT) ? Sql.of("retention_amounts(user_id, event_time, amount)") : Sql.cast(Sql.NULL, VARBINARY);
        Sql rows = Sql.template("SELECT *, activity AS packed_activity, event_counts AS packed_counts FROM (\n    ${rows})\nWHERE activity IS NOT NULL")
                .bind("rows", aggregateByShard(getKeysWithName(), List.of(ACTIVITY, COUNTS, amounts.as("amounts"))))
                .build();
        return AnalysisInput.addNewestDays(rows, this);
    }

    @Override
    public Sql selectChunkParts(boolean needsFirstTimes)
    {
        return Sql.template(
                        """
                        SELECT
                            shard AS chunk_id, event_name${segments}, activity,
                            CAST(NULL AS varbinary) AS event_days, CAST(NULL AS varbinary) AS event_details
                        FROM (
                            ${named})
                        WHERE event_name <> ${any_event}
                        UNION ALL
                        SELECT shard, ${any_event}${segments}, activity, NULL, NULL
                        FROM (
                            ${all})
                        """)
                .bind("segments", Sql.withLeadingCommas(source.getSegmentAliases()))
                .bind("named", aggregateByShard(getKeysWithName(), List.of(ACTIVITY)))
                .bind("any_event", ANY_EVENT)
                .bind("all", aggregateByShard(source.getSegmentAliases(), List.of(ACTIVITY)))
                .build();
    }

    @Override
    public Sql selectPredictors(PredictorsSpec spec)
    {
        List<Sql> aggregates = new ArrayList<>(List.of(COUNTS));
        if (source.hasRoles()) {
            aggregates.add(Sql.of("retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity"));
            aggregates.add(Sql.of("retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity"));
        }
        else {
            aggregates.add(ACTIVITY);
        }
        Sql input = AnalysisInput.addNewestDays(aggregateByShard(List.of(EVENT_NAME), aggregates), this);
        List<Parameter<?>> parameters = spec.getType().parameters().stream()
                .filter(parameter -> !parameter.equals(CommonParameters.SEGMENT_BY))
                .toList();
        return AnalysisResult.select(source, input, spec, parameters);
    }

    private List<Sql> getKeysWithName()
    {
        return Stream.concat(Stream.of(EVENT_NAME), source.getSegmentAliases().stream()).toList();
    }

    private Sql aggregateByShard(List<Sql> keys, List<Sql> aggregates)
    {
        return Sql.template(
                        """
                        SELECT
                            retention_shard(user_id, ${shard_count}) AS shard${keys},
                            ${aggregates}
                        FROM (
                            ${events})
                        GROUP BY retention_shard(user_id, ${shard_count})${keys}
                        """)
                .bind("shard_count", Sql.literal(source.getDeclaration().getShardCount()))
                .bind("keys", Sql.withLeadingCommas(keys))
                .bind("aggregates", Sql.join(",\n", aggregates))
                .bind("events", queryBuilder.selectEvents())
                .build();
    }
}
