package io.trinoretention.core.analysis;

import io.trinoretention.core.execution.ResumableWork;
import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.scan.UserEvents;

import java.util.Iterator;

/**
 * Consumes the users of a scan. It writes rows either for each user, or once all users are added.
 */
public interface AnalysisAccumulator
{
    /**
     * Adds the events of {@code user}.
     *
     * @return false if it yielded because {@code budget} is exhausted or {@code rows} is full; the next call must then pass the same user
     */
    boolean addUser(UserEvents user, WorkBudget budget, RowWriter rows);

    /**
     * Ends the input, and returns the work that writes the remaining rows. Its retained size excludes that of this accumulator.
     */
    default ResumableWork<RowWriter> finish()
    {
        return ResumableWork.empty();
    }

    long getRetainedSizeInBytes();

    /**
     * An accumulator whose partial results from disjoint shards can be merged. It writes no row before {@link #finish}.
     */
    interface Mergeable
            extends AnalysisAccumulator
    {
        /**
         * Adds the events of {@code user}.
         *
         * @return false if it yielded because {@code budget} is exhausted; the next call must then pass the same user
         */
        boolean addUser(UserEvents user, WorkBudget budget);

        @Override
        default boolean addUser(UserEvents user, WorkBudget budget, RowWriter rows)
        {
            return addUser(user, budget);
        }

        /**
         * Returns the counters, split into partial results of one segment each. They remain valid if another shard has a later last day.
         */
        Iterator<PartialResult> getPartialResults();

        void mergePartialResult(int segment, ByteReader content);
    }
}
