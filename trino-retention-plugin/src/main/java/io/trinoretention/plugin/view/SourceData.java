package io.trinoretention.plugin.view;

import io.trinoretention.plugin.sql.Sql;

import java.util.Optional;

/**
 * The queries through which views read the data of a declared source, from its events or from its store. Segment columns have their aliases.
 */
public interface SourceData
{
    boolean isStored();

    /**
     * Returns rows of {@code shard}, the segments, {@code start_activity}, {@code return_activity} and {@code amounts}.
     * Without event flags, {@code start_activity} contains every event.
     */
    Sql selectActivity();

    /**
     * Returns the precomputed result columns and segments of the view {@code viewName}, or empty if they must be computed from {@link #selectActivity}.
     */
    Optional<Sql> selectStoredResult(String viewName);

    /**
     * Returns one row with one column: the date of the newest event that is not in the future.
     */
    Sql selectNewestDay();

    /**
     * Returns one row with one column: the serialized ledger.
     */
    Sql selectLedger();

    /**
     * Returns the distinct ids in the column {@code user_id}.
     */
    Sql selectUserIds();

    /**
     * Returns empty if named events must be read from the source.
     */
    default Optional<EventData> findStoredEventData()
    {
        return Optional.empty();
    }

    /**
     * Returns the error with which every query must fail, if the data does not match the declaration.
     */
    Optional<String> findMismatchMessage();
}
