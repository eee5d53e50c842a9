package io.trinoretention.core.scan;

import io.trinoretention.core.format.ValueContent;

/**
 * How a scan interprets the events of a value.
 */
public enum EventRole
{
    START,
    RETURN,
    BOTH,
    AMOUNTS,
    /**
     * The number of rows of one event name on each day, as amounts.
     */
    COUNTS,
    /**
     * Event times under a placeholder key. They determine the last day, and are not scanned.
     */
    TIMES;

    public boolean isStart()
    {
        return this == START || this == BOTH;
    }

    public boolean isReturn()
    {
        return this == RETURN || this == BOTH;
    }

    public ValueContent getContent()
    {
        return this == AMOUNTS || this == COUNTS ? ValueContent.AMOUNTS : ValueContent.ACTIVITY;
    }

    /**
     * Returns the name by which error messages refer to a value of this role.
     */
    String getArgumentName()
    {
        return switch (this) {
            case AMOUNTS -> "amount";
            case COUNTS -> "event_counts";
            case START, RETURN, BOTH, TIMES -> "activity";
        };
    }
}
