package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;

/**
 * The source in the activity form, as an argument for the table functions.
 */
public final class ActivityView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        List<ViewColumn> columns = new ArrayList<>();
        columns.add(new ViewColumn("shard", BIGINT, "What to PARTITION BY for retention_by_shard and growth_by_shard"));
        columns.addAll(ViewColumn.listSegmentColumns(source));
        List<String> activityNames = source.hasRoles() ? List.of("start_activity", "return_activity") : List.of("activity");
        for (String name : activityNames) {
            columns.add(new ViewColumn(name, VARBINARY, "A value of retention_activity"));
        }
        if (source.hasColumn(SourceProperty.AMOUNT)) {
            columns.add(new ViewColumn("amount", VARBINARY, "A value of retention_amounts", Sql.of("amounts")));
        }
        if (source.getDeclaration().getEventRoles().isSpecified()) {
            columns.add(ViewColumn.NEWEST_DAYS);
        }
        return new ViewQuery("A source for retention(), growth() and members()", columns, AnalysisInput.select(source, data));
    }
}
