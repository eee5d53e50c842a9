package io.trinoretention.core.scan;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * What an analysis reads from the column {@code event_name}.
 *
 * @param countedEvent the name whose rows are counted, which may be {@link EventRoles#ANY_EVENT}
 * @param countsEachName whether the rows of every name are counted, each name separately
 */
public record EventSelection(EventRoles roles, Optional<String> countedEvent, boolean countsEachName)
{
    public static final EventSelection NONE = new EventSelection(EventRoles.UNSPECIFIED, Optional.empty(), false);

    public EventSelection
    {
        requireNonNull(roles, "roles is null");
        requireNonNull(countedEvent, "countedEvent is null");
    }

    public boolean usesNames()
    {
        return roles.isSpecified() || usesCounts();
    }

    public boolean usesCounts()
    {
        return countsEachName || countedEvent.isPresent();
    }

    /**
     * Returns the name under which a row of {@code eventName} is counted, or empty if it is not counted.
     */
    Optional<String> findCountName(String eventName)
    {
        if (countsEachName) {
            return Optional.of(eventName);
        }
        return countedEvent.filter(name -> name.equals(eventName) || name.equals(EventRoles.ANY_EVENT));
    }
}
