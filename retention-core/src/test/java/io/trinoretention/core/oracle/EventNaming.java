package io.trinoretention.core.oracle;

import io.trinoretention.core.oracle.StoreModel.Row;
import io.trinoretention.core.scan.EventRoles;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * What a declaration says about event names. In a model's events, a null name marks a row that was read before names were declared.
 *
 * @param roles unspecified while the roles come from flags
 */
public record EventNaming(boolean hasNames, EventRoles roles)
{
    public static final EventNaming NONE = new EventNaming(false, EventRoles.UNSPECIFIED);
    /**
     * Stands for a NULL name too.
     */
    public static final String ANY = "(any)";

    private static final List<String> NAMES = List.of("open", "open", "pay", "share", ANY);
    private static final List<List<String>> ROLE_EVENTS = List.of(List.of("open"), List.of("pay", "share"), List.of(ANY));

    /**
     * Sometimes declares names, or changes the start and return events. Flags cannot come back.
     */
    public EventNaming drawNext(Random random)
    {
        if (random.nextInt(4) > 0) {
            return this;
        }
        if (!roles.isSpecified() && random.nextBoolean()) {
            return new EventNaming(true, roles);
        }
        return new EventNaming(true, new EventRoles(ROLE_EVENTS.get(random.nextInt(3)), ROLE_EVENTS.get(random.nextInt(3))));
    }

    /**
     * Returns the source's rows as a refresh under this declaration reads them.
     */
    public List<Row> addNames(List<Row> rows)
    {
        return rows.stream().map(row -> {
            Event event = row.event();
            String name = hasNames ? NAMES.get((event.user() + event.time().getHour() + event.time().getDayOfYear()) % NAMES.size()) : null;
            Event named = new Event(event.user(), event.time(), event.isStart(), event.isReturn(), event.segment(), event.amount(), name);
            return new Row(row.version(), row.partition(), row.hasUser(), named);
        }).toList();
    }

    /**
     * Replaces the flags of the events that have names, if start and return events are declared.
     */
    public List<Event> applyRoles(List<Event> events)
    {
        return events.stream()
                .map(event -> event.name() == null || !roles.isSpecified() ? event : event.withRoles(roles.startEvents(), roles.returnEvents()))
                .toList();
    }

    /**
     * Returns the columns of the store's definition.
     */
    public Map<String, String> getColumns()
    {
        Map<String, String> columns = new HashMap<>();
        if (hasNames) {
            columns.put("event_name", "action");
        }
        if (!roles.isSpecified()) {
            columns.putAll(Map.of("is_start", "is_start", "is_return", "is_return"));
        }
        return columns;
    }
}
