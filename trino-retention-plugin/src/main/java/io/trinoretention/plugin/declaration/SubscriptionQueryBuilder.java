package io.trinoretention.plugin.declaration;

import com.google.common.collect.Streams;
import io.trinoretention.core.time.TimeEncoding;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.sql.SqlTemplate;

import java.util.List;

import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.plugin.declaration.SourceProperty.AMOUNT;
import static io.trinoretention.plugin.declaration.SourceProperty.END_TIME;
import static io.trinoretention.plugin.declaration.SourceProperty.EVENT_TIME;
import static io.trinoretention.plugin.declaration.SourceProperty.PAID_THROUGH;

/**
 * Builds the SQL that reads a subscription source. It has no row for each month: a row is aggregated once, and each value is expanded afterwards.
 */
public record SubscriptionQueryBuilder(ResolvedSource source)
{
    /**
     * Returns the last day of the last month that has ended, in the declared time zone or else the session's. It is constant within a query.
     */
    public Sql getLastDay()
    {
        Sql today = source.getDeclaration().getTimeZone()
                .map(zone -> Sql.call("retention_time", Sql.of("current_timestamp"), Sql.quoteLiteral(zone.getId())))
                .orElse(Sql.of("current_date"));
        return Sql.template("date_add('day', -1, date_trunc('month', CAST(${today} AS date)))")
                .bind("today", today)
                .build();
    }

    /**
     * Returns rows of {@code shard}, the segments, {@code start_activity}, {@code return_activity} and {@code amounts}.
     */
    public Sql selectActivity()
    {
        Sql nullValue = Sql.cast(Sql.NULL, VARBINARY);
        return Sql.template(
                        """
                        SELECT
                            shard${segments},
                            retention_subscription_activity(changes, ${last_day}) AS start_activity,
                            ${null_value} AS return_activity,
                            ${amounts} AS amounts
                        FROM (
                            SELECT
                                retention_shard(user_id, ${shard_count}) AS shard${segments},
                                retention_subscription_changes(user_id, start_time, end_time, amount, ${includes_end_day}) AS changes
                            FROM (
                                ${subscriptions})
                            GROUP BY retention_shard(user_id, ${shard_count})${segments})
                        """)
                .bind("segments", Sql.withLeadingCommas(source.getSegmentAliases()))
                .bind("last_day", getLastDay())
                .bind("null_value", nullValue)
                .bind("amounts", source.hasColumn(AMOUNT) ? Sql.call("retention_subscription_amounts", Sql.of("changes"), getLastDay()) : nullValue)
                .bind("shard_count", Sql.literal(source.getDeclaration().getShardCount()))
                .bind("includes_end_day", Sql.literal(source.hasColumn(PAID_THROUGH)))
                .bind("subscriptions", selectSubscriptions())
                .build();
    }

    private Sql selectSubscriptions()
    {
        SourceQueryBuilder queryBuilder = new SourceQueryBuilder(source);
        List<Sql> segments = Streams.zip(source.getSegments().stream(), source.getSegmentAliases().stream(), (column, alias) -> column.expression().as(alias))
                .toList();
        return Sql.template(
                        """
                        SELECT
                            ${user_id} AS user_id,
                            ${start_time} AS start_time,
                            ${end_time} AS end_time,
                            ${amount} AS amount${segments}
                        FROM ${table}
                        """)
                .bind("user_id", queryBuilder.getUserId())
                .bind("start_time", queryBuilder.getTime(source.getColumn(EVENT_TIME)))
                .bind("end_time", getEndTime(queryBuilder))
                .bind("amount", source.findColumn(AMOUNT).map(ColumnReference::expression).orElse(Sql.literal(1)))
                .bind("segments", Sql.withLeadingCommas(segments))
                .bind("table", queryBuilder.getRelation())
                .build();
    }

    // A year before 1000 reads as a missing time, so without this check a mistyped end would mean that the subscription is running
    private Sql getEndTime(SourceQueryBuilder queryBuilder)
    {
        SourceProperty property = source.hasColumn(PAID_THROUGH) ? PAID_THROUGH : END_TIME;
        ColumnReference end = source.getColumn(property);
        if (source.getDeclaration().getTimeEncoding().filter(TimeEncoding::isEpoch).isPresent()) {
            return queryBuilder.getTime(end);
        }
        return Sql.template(
                        """
                        if(
                            ${is_mistyped} AND retention_key(${user_id}) IS NOT NULL,
                            fail(format('The subscription with event_time %s, %s %s has an end before the year 1000. Correct the row', ${values})),
                            ${time})
                        """)
                .bind("is_mistyped", createMistypedYearCondition(end).bind("end", end.expression()).build())
                .bind("user_id", queryBuilder.getUserId())
                .bind("values", Sql.join(", ", List.of(source.getColumn(EVENT_TIME).expression(), Sql.quoteLiteral(property.getSqlName()), end.expression())))
                .bind("time", queryBuilder.getTime(end))
                .build();
    }

    // The year 1 is a common placeholder for no end
    private SqlTemplate createMistypedYearCondition(ColumnReference end)
    {
        if (source.getDeclaration().getTimeEncoding().isPresent()) {
            return Sql.template("TRY_CAST(CAST(${end} AS varchar) AS double) BETWEEN 20101 AND 9991231");
        }
        return end.getTypeName().isText()
                ? Sql.template("regexp_like(CAST(${end} AS varchar), '^ *0(?!00[01])[0-9]{3}')")
                : Sql.template("year(${end}) BETWEEN 2 AND 999");
    }
}
