package io.trinoretention.core.scan;

import java.util.List;

/**
 * The names of the start events and of the return events. An empty list selects every event.
 */
public record EventRoles(List<String> startEvents, List<String> returnEvents)
{
    /**
     * In an argument or a result, this name stands for every event. So a row that has it is read like one whose name is NULL.
     */
    public static final String ANY_EVENT = "(any)";

    public static final EventRoles UNSPECIFIED = new EventRoles(List.of(), List.of());

    public EventRoles
    {
        startEvents = List.copyOf(startEvents);
        returnEvents = List.copyOf(returnEvents);
    }

    public boolean isSpecified()
    {
        return !startEvents.isEmpty() || !returnEvents.isEmpty();
    }

    public boolean isStart(String eventName)
    {
        return matchesAny(startEvents) || startEvents.contains(eventName);
    }

    public boolean isReturn(String eventName)
    {
        return matchesAny(returnEvents) || returnEvents.contains(eventName);
    }

    public static boolean matchesAny(List<String> eventNames)
    {
        return eventNames.isEmpty() || eventNames.contains(ANY_EVENT);
    }
}
