package io.trinoretention.core.execution;

/**
 * Work that runs in short steps, so that the engine can cancel the query or schedule another between them.
 *
 * @param <O> the destination of the work's output
 */
public interface ResumableWork<O>
{
    /**
     * Runs until the work is finished, {@code budget} is exhausted, or {@code output} is full.
     *
     * @return true if the work is finished, after which this method must not be called again
     */
    boolean advance(WorkBudget budget, O output);

    long getRetainedSizeInBytes();

    /**
     * Returns work that finishes in its first step, without output.
     */
    static <O> ResumableWork<O> empty()
    {
        return new ResumableWork<>()
        {
            @Override
            public boolean advance(WorkBudget budget, O output)
            {
                return true;
            }

            @Override
            public long getRetainedSizeInBytes()
            {
                return 0;
            }
        };
    }
}
