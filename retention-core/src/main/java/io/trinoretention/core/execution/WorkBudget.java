package io.trinoretention.core.execution;

/**
 * The amount of work that one step of {@link ResumableWork} may do. A unit is a few nanoseconds of CPU time, or one allocated byte.
 */
public final class WorkBudget
{
    private static final long DEFAULT_UNITS = 4_000_000;

    private long remainingUnits;

    public WorkBudget()
    {
        this(DEFAULT_UNITS);
    }

    public WorkBudget(long units)
    {
        remainingUnits = units;
    }

    public void consume(long units)
    {
        remainingUnits -= units;
    }

    public boolean isExhausted()
    {
        return remainingUnits <= 0;
    }
}
