package io.trinoretention.core.oracle;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;

/**
 * A row of a source.
 *
 * @param amount in the unit that users see, or null
 * @param name the event name, or null
 */
public record Event(int user, LocalDateTime time, boolean isStart, boolean isReturn, List<String> segment, BigDecimal amount, String name)
{
    public Event(int user, LocalDateTime time, boolean isStart, boolean isReturn, List<String> segment, BigDecimal amount)
    {
        this(user, time, isStart, isReturn, segment, amount, null);
    }

    /**
     * Returns this event with the roles that its name gives it. An empty list matches every event.
     */
    public Event withRoles(List<String> startEvents, List<String> returnEvents)
    {
        return new Event(user, time, matchesName(startEvents), matchesName(returnEvents), segment, amount, name);
    }

    public LocalDate getDay()
    {
        return time.toLocalDate();
    }

    public boolean isActive()
    {
        return isStart || isReturn;
    }

    private boolean matchesName(List<String> roleEvents)
    {
        return roleEvents.isEmpty() || roleEvents.stream().anyMatch(roleEvent -> roleEvent.equals("(any)") || roleEvent.equals(name));
    }
}
