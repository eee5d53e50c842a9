package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;

import java.util.List;

import static io.trino.spi.type.DateType.DATE;

/**
 * The days on which events are probably missing.
 */
public final class GapsView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        List<ViewColumn> columns = List.of(new ViewColumn("day", DATE, "A day without events, whose weekday had at least 20 in each of the two weeks before"));
        return LedgerQueries.unnest("The days on which events are probably missing", "retention_gaps", columns, data.selectLedger());
    }
}
