package io.trinoretention.core.analysis;

import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.scan.EventSelection;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.ObservationBounds;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

import static java.util.stream.Collectors.toUnmodifiableSet;

/**
 * The validated arguments of one invocation of an analysis.
 */
public interface AnalysisSpec
{
    CutoffPolicy cutoffPolicy();

    List<String> segmentColumns();

    Optional<String> amountColumn();

    AnalysisType<?> getType();

    /**
     * Returns arguments from which {@link AnalysisType#createSpec} builds an equal spec.
     */
    AnalysisArguments toArguments();

    /**
     * Returns the unit in which event times are compared.
     */
    BucketUnit getBucketUnit();

    /**
     * Returns the result columns, without the segment columns.
     */
    List<ResultColumn> getResultColumns();

    AnalysisAccumulator createAccumulator(ObservationBounds bounds, ExecutionLimits limits);

    /**
     * Returns the index in {@link #getResultColumns} at which the segment columns are inserted.
     */
    default int getSegmentColumnIndex()
    {
        return 1;
    }

    /**
     * Returns the names that a segment column cannot have.
     */
    default Set<String> getReservedColumnNames()
    {
        return getResultColumns().stream()
                .map(ResultColumn::name)
                .collect(toUnmodifiableSet());
    }

    /**
     * Returns the quoted SQL for each non-null argument, by parameter name and in positional order.
     */
    default Map<String, String> toSqlLiterals()
    {
        return toArguments().toSqlLiterals(getType().parameters());
    }

    default EventSelection getEventSelection()
    {
        return EventSelection.NONE;
    }

    default boolean hasAmounts()
    {
        return amountColumn().isPresent();
    }

    /**
     * An analysis whose partial results from disjoint shards can be merged.
     */
    interface Mergeable
            extends AnalysisSpec
    {
        @Override
        AnalysisAccumulator.Mergeable createAccumulator(ObservationBounds bounds, ExecutionLimits limits);

        /**
         * Creates an accumulator for one shard. Days that are not over in {@code shardBounds} may be over in the bounds of all shards.
         */
        default AnalysisAccumulator.Mergeable createPartialAccumulator(ObservationBounds shardBounds, ExecutionLimits limits)
        {
            return createAccumulator(shardBounds, limits);
        }
    }

    /**
     * An analysis whose rows each belong to one user, so that the result is the concatenation of the shards' results.
     */
    interface ShardLocal
            extends AnalysisSpec
    {
        /**
         * Checks that each shard can compute its rows without the others.
         *
         * @throws RetentionException if the rows depend on the last day of the data, which a single shard cannot determine
         */
        void checkIndependentOfOtherShards();
    }
}
