package io.trinoretention.plugin.view;

import com.google.common.collect.Streams;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.reader.TrinoTypes;
import io.trinoretention.plugin.sql.Sql;

import java.util.ArrayList;
import java.util.List;

import static io.trino.spi.type.DateType.DATE;
import static java.util.Objects.requireNonNull;

/**
 * A column of a view.
 *
 * @param expression computes the column from the input of the {@link ViewQuery}
 */
public record ViewColumn(String name, Type type, String comment, Sql expression)
{
    static final ViewColumn NEWEST_DAYS = new ViewColumn(
            "newest_days",
            new ArrayType(DATE),
            "The newest days with events of any name, from which a function takes the last day");

    public ViewColumn
    {
        requireNonNull(name, "name is null");
        requireNonNull(type, "type is null");
        requireNonNull(comment, "comment is null");
        requireNonNull(expression, "expression is null");
    }

    /**
     * Creates a column that reads the input column of the same name.
     */
    public ViewColumn(String name, Type type, String comment)
    {
        this(name, type, comment, Sql.identifier(name));
    }

    static ViewColumn of(ResultColumn column)
    {
        return new ViewColumn(column.name(), TrinoTypes.toTrinoType(column), column.comment());
    }

    /**
     * Returns the result columns of {@code spec} and the segments, in the order of the analysis's table function.
     */
    static List<ViewColumn> listResultColumns(ResolvedSource source, AnalysisSpec spec)
    {
        List<ViewColumn> columns = new ArrayList<>();
        spec.getResultColumns().forEach(column -> columns.add(of(column)));
        columns.addAll(spec.getSegmentColumnIndex(), listSegmentColumns(source));
        return List.copyOf(columns);
    }

    /**
     * Returns the columns that are NULL unless {@code is_complete} is true.
     */
    static List<ViewColumn> listCompleteVariants(AnalysisSpec spec)
    {
        List<ViewColumn> columns = new ArrayList<>();
        for (ResultColumn column : spec.getResultColumns()) {
            Sql valueIfComplete = Sql.call("if", Sql.of("is_complete"), Sql.identifier(column.name()));
            column.completeVariant().ifPresent(variant -> columns.add(of(variant).withExpression(valueIfComplete)));
        }
        return columns;
    }

    static List<ViewColumn> listSegmentColumns(ResolvedSource source)
    {
        return Streams.zip(
                        source.getSegments().stream(),
                        source.getSegmentAliases().stream(),
                        (segment, alias) -> new ViewColumn(segment.name(), segment.type(), "A segment, from the source's column of this name", alias))
                .toList();
    }

    ViewColumn withExpression(Sql newExpression)
    {
        return new ViewColumn(name, type, comment, newExpression);
    }

    Sql toSelectItem()
    {
        return expression.equals(Sql.identifier(name)) ? expression : expression.as(Sql.quoteIdentifier(name));
    }
}
