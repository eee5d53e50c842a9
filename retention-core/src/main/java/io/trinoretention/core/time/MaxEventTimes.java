package io.trinoretention.core.time;

/**
 * The latest event times of an input, in seconds. Each is {@link #NONE} if there is no such event.
 *
 * @param eventSecond the latest start or return that is not in the future
 * @param endedReturnSecond the latest return on a day that has ended, for a source that is loaded in whole days
 * @param hasEvents whether there is any start or return, even in the future
 */
public record MaxEventTimes(long eventSecond, long endedReturnSecond, boolean hasEvents)
{
    public static final long NONE = Long.MIN_VALUE;
    public static final MaxEventTimes EMPTY = new MaxEventTimes(NONE, NONE, false);

    public MaxEventTimes merge(MaxEventTimes other)
    {
        return new MaxEventTimes(
                Math.max(eventSecond, other.eventSecond),
                Math.max(endedReturnSecond, other.endedReturnSecond),
                hasEvents || other.hasEvents);
    }
}
