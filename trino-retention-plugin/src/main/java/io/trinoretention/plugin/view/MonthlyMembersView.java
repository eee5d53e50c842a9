package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.members.MembersSpec;
import io.trinoretention.plugin.declaration.AnalysisCallBuilder;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceQueryBuilder;
import io.trinoretention.plugin.sql.Sql;

/**
 * The members of the cohorts of {@code retention_monthly}.
 */
public final class MonthlyMembersView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        MembersSpec spec = MembersSpec.TYPE.createSpec(source.getDeclaration().getStoredViewSpec("retention_monthly").toArguments());
        // without a store, the newest day requires a second scan
        Sql lastDay = spec.dependsOnLastDay() ? data.selectNewestDay() : SourceQueryBuilder.MAX_CURRENT_DATE;
        Sql activity = AnalysisInput.selectWithNewestDay(source, data, lastDay);
        Sql members = new AnalysisCallBuilder(source).callByShard("internal_members", activity, spec);
        return new ViewQuery("The result of members(), by month", ViewColumn.listResultColumns(source, spec), members);
    }
}
