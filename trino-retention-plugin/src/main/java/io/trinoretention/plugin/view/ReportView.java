package io.trinoretention.plugin.view;

import io.trinoretention.plugin.declaration.ResolvedSource;

import java.util.List;

import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * What the last run has to tell its operator.
 */
public final class ReportView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        List<ViewColumn> columns = List.of(new ViewColumn("message", VARCHAR, "A line of the report"));
        return LedgerQueries.unnest("What the last run did, and what it leaves to you", "retention_report", columns, LedgerQueries.selectStoredLedger(data));
    }
}
