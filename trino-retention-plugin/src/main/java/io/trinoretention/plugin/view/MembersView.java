package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.members.UsersSpec;
import io.trinoretention.plugin.declaration.AnalysisCallBuilder;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;

/**
 * One row per user.
 */
public final class MembersView
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        UsersSpec spec = UsersSpec.TYPE.createSpec(source.getDeclaration().getAnalysisOptions());
        Sql activity = AnalysisInput.selectWithNewestDay(source, data, data.selectNewestDay());
        Sql users = new AnalysisCallBuilder(source).callByShard("internal_users", activity, spec);
        return new ViewQuery(UsersSpec.TYPE.description(), ViewColumn.listResultColumns(source, spec), users);
    }
}
