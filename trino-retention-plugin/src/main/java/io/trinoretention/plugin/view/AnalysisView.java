package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.List;

/**
 * The result of a mergeable analysis.
 *
 * @param name one of {@link StoredViews#NAMES}
 */
public record AnalysisView(String name)
        implements DataView
{
    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        AnalysisSpec spec = source.getDeclaration().getStoredViewSpec(name);
        List<ViewColumn> columns = new ArrayList<>(ViewColumn.listResultColumns(source, spec));
        columns.addAll(ViewColumn.listCompleteVariants(spec));
        Sql input = data.selectStoredResult(name).orElseGet(() -> AnalysisResult.select(source, data, spec));
        return new ViewQuery(createComment(spec), columns, input);
    }

    private static String createComment(AnalysisSpec spec)
    {
        String granularity = spec.getType().parameters().stream()
                .filter(parameter -> parameter.getSqlName().equals("granularity"))
                .findAny()
                .flatMap(spec.toArguments()::findSqlValue)
                .map(value -> ", by " + value)
                .orElse("");
        return spec.getType().description() + granularity;
    }
}
