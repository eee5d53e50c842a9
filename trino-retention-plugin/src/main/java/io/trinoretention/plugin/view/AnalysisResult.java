package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.plugin.declaration.AnalysisCallBuilder;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.tablefunction.PartialAnalysisFunction;

import java.util.List;

/**
 * Builds the query that computes a mergeable analysis from the activity of a source.
 */
final class AnalysisResult
{
    private static final String IS_COMPLETE = "is_complete";

    private AnalysisResult() {}

    /**
     * Returns the result columns of {@code spec}, and the segments under their aliases.
     */
    static Sql select(ResolvedSource source, SourceData data, AnalysisSpec spec)
    {
        return select(source, AnalysisInput.select(source, data), spec, spec.getType().parameters());
    }

    /**
     * @param parameters those of the analysis that are passed
     */
    static Sql select(ResolvedSource source, Sql input, AnalysisSpec spec, List<Parameter<?>> parameters)
    {
        String functionName = PartialAnalysisFunction.getFunctionName(spec.getType());
        return Sql.template(
                        """
                        SELECT ${columns} FROM TABLE(${merge_shards}(TABLE(
                            ${partial_results})))
                        """)
                .bind("columns", source.getDeclaration().isSubscription() ? listColumnsAsComplete(source, spec) : Sql.of("*"))
                .bind("merge_shards", source.getFunctionName("merge_shards"))
                .bind("partial_results", new AnalysisCallBuilder(source).callByShard(functionName, input, spec, parameters))
                .build();
    }

    // The rows of a subscription source end with a month that is over. A month without events is a final zero there, and not missing data.
    private static Sql listColumnsAsComplete(ResolvedSource source, AnalysisSpec spec)
    {
        List<Sql> columns = ViewColumn.listResultColumns(source, spec).stream()
                .map(column -> column.name().equals(IS_COMPLETE) ? Sql.TRUE.as(IS_COMPLETE) : column.expression())
                .toList();
        return Sql.join(", ", columns);
    }
}
