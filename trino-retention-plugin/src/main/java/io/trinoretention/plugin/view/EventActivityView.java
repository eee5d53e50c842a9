package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * The source in the activity form, by event name and with counts. Each row has the newest days of all names, so a filter does not change the last day.
 */
public final class EventActivityView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        List<ViewColumn> columns = new ArrayList<>();
        columns.add(new ViewColumn("shard", BIGINT, "What to PARTITION BY for the functions that count by shard"));
        columns.add(new ViewColumn("event_name", VARCHAR, "The name of this row's events"));
        columns.addAll(ViewColumn.listSegmentColumns(source));
        columns.add(new ViewColumn("activity", VARBINARY, "A value of retention_activity"));
        columns.add(new ViewColumn("event_counts", VARBINARY, "Each user's number of events on each day, as a value of retention_amounts"));
        if (source.hasColumn(SourceProperty.AMOUNT)) {
            columns.add(new ViewColumn("amount", VARBINARY, "A value of retention_amounts", Sql.of("amounts")));
        }
        columns.add(ViewColumn.NEWEST_DAYS);
        columns.add(new ViewColumn("packed_activity", VARBINARY, "What the functions read in place of activity, since it is smaller"));
        columns.add(new ViewColumn("packed_counts", VARBINARY, "What the functions read in place of event_counts"));

        Sql input = EventData.of(source, data).selectActivityWithCounts();
        return new ViewQuery("A source for calls with start_events, return_events or behavior_event, and for predictors()", columns, input);
    }
}
