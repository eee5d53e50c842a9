package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;

import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * The queries through which views read the named events of a declared source. Segment columns have their aliases.
 * All but the first two leave out the users who have archived history without names.
 */
public interface EventData
{
    Sql ANY_EVENT = Sql.cast(Sql.quoteLiteral(EventRoles.ANY_EVENT), VARCHAR);

    static EventData of(ResolvedSource source, SourceData data)
    {
        return data.findStoredEventData().orElseGet(() -> new LiveEventData(source));
    }

    /**
     * Returns a row of {@code event_name}, {@code event_count}, {@code user_count}, {@code first_day} and {@code last_day} for each name.
     */
    Sql selectStatistics();

    /**
     * Returns one row with the arrays {@code event_names} and {@code newest_days}. It fails if the data is damaged, or has too many names.
     */
    Sql selectSummary();

    /**
     * Returns rows of {@code shard}, {@code event_name}, the segments, {@code activity}, {@code event_counts}, {@code amounts}, {@code newest_days},
     * {@code packed_activity} and {@code packed_counts}.
     */
    Sql selectActivityWithCounts();

    /**
     * Returns rows of {@code chunk_id}, {@code event_name} and the segments, also for {@link #ANY_EVENT}. Each has a part of those events:
     * either an {@code activity}, or the {@code event_days} and {@code event_details} of an event list.
     *
     * @param needsFirstTimes whether the time of day of each user's first event is needed
     */
    Sql selectChunkParts(boolean needsFirstTimes);

    /**
     * Returns the result columns of {@code spec}, with the declared start and return events.
     */
    Sql selectPredictors(PredictorsSpec spec);
}
