package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.growth.RevenueSpec;
import io.trinoretention.plugin.declaration.ResolvedSource;

/**
 * The monthly revenue bridge. A store does not hold its rows, so it is always computed from the activity and the amounts.
 */
public final class RevenueView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        RevenueSpec spec = RevenueSpec.TYPE.createSpec(source.getDeclaration().getAnalysisOptions());
        return new ViewQuery(RevenueSpec.TYPE.description(), ViewColumn.listResultColumns(source, spec), AnalysisResult.select(source, data, spec));
    }
}
