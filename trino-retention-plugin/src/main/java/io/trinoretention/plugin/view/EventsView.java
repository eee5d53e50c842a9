package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * One row per event name.
 */
public final class EventsView
        implements DataView
{
    private static final List<ViewColumn> COLUMNS = List.of(
            new ViewColumn("event_name", VARCHAR, "The name of the event"),
            new ViewColumn("event_count", BIGINT, "The number of its rows"),
            new ViewColumn("user_count", BIGINT, "The number of users who have it"),
            new ViewColumn("first_day", DATE, "The day of its first row"),
            new ViewColumn("last_day", DATE, "The day of its last row"));

    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        return new ViewQuery("A row for each event name", COLUMNS, EventData.of(source, data).selectStatistics());
    }
}
