package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceQueryBuilder;
import io.trinoretention.plugin.declaration.SubscriptionQueryBuilder;
import io.trinoretention.plugin.sql.Sql;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * Computes everything from the events or subscriptions of a source that has no store.
 */
public final class LiveSourceData
        implements SourceData
{
    private final ResolvedSource source;
    private final SourceQueryBuilder queryBuilder;

    public LiveSourceData(ResolvedSource source)
    {
        this.source = requireNonNull(source, "source is null");
        this.queryBuilder = new SourceQueryBuilder(source);
    }

    @Override
    public boolean isStored()
    {
        return false;
    }

    @Override
    public Sql selectActivity()
    {
        if (source.getDeclaration().isSubscription()) {
            return new SubscriptionQueryBuilder(source).selectActivity();
        }
        return Sql.template(
                        """
                        SELECT
                            retention_shard(user_id, ${shard_count}) AS shard${segments},
                            ${aggregates}
                        FROM (
                            ${events})
                        GROUP BY retention_shard(user_id, ${shard_count})${segments}
                        """)
                .bind("shard_count", Sql.literal(source.getDeclaration().getShardCount()))
                .bind("segments", Sql.withLeadingCommas(source.getSegmentAliases()))
                .bind("aggregates", queryBuilder.createAggregates())
                .bind("events", queryBuilder.selectEvents())
                .build();
    }

    @Override
    public Optional<Sql> selectStoredResult(String viewName)
    {
        return Optional.empty();
    }

    @Override
    public Sql selectNewestDay()
    {
        if (source.getDeclaration().isSubscription()) {
            return Sql.template("SELECT ${last_day}").bind("last_day", new SubscriptionQueryBuilder(source).getLastDay()).build();
        }
        return Sql.template(
                        """
                        SELECT date_add('day', max(event_day), DATE '1970-01-01')
                        FROM (
                            ${events})
                        WHERE ${counts_as_event}
                            AND event_day <> 0
                            AND event_day <= retention_day(${max_current_date})
                            AND retention_key(user_id) IS NOT NULL
                        """)
                .bind("events", queryBuilder.selectEvents())
                .bind("counts_as_event", source.getDeclaration().getEventRoles().isSpecified() ? Sql.TRUE : Sql.of("(is_start OR is_return)"))
                .bind("max_current_date", SourceQueryBuilder.MAX_CURRENT_DATE)
                .build();
    }

    @Override
    public Sql selectLedger()
    {
        return Sql.template(
                        """
                        SELECT retention_source_ledger(array_agg(ARRAY[partition_id, counted_day, row_count]))
                        FROM (
                            SELECT partition_id, if(retention_key(user_id) IS NULL, 0, event_day) AS counted_day, count(*) AS row_count
                            FROM (
                                ${events})
                            GROUP BY 1, 2)
                        """)
                .bind("events", queryBuilder.selectEvents())
                .build();
    }

    @Override
    public Sql selectUserIds()
    {
        return Sql.template(
                        """
                        SELECT DISTINCT ${user_id} AS user_id
                        FROM (
                            ${events})
                        WHERE retention_key(user_id) IS NOT NULL AND event_day <> 0
                        """)
                .bind("user_id", Sql.cast(Sql.of("user_id"), source.getIdType()))
                .bind("events", queryBuilder.selectEvents())
                .build();
    }

    @Override
    public Optional<String> findMismatchMessage()
    {
        return Optional.empty();
    }
}
