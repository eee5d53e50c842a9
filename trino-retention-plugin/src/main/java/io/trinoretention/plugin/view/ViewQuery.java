package io.trinoretention.plugin.view;

import io.trino.spi.connector.CatalogSchemaName;
import io.trino.spi.connector.ConnectorViewDefinition;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * The definition of a view. A view is the only way for a connector to give Trino a complete query plan.
 *
 * @param input the query from which the expressions of {@code columns} are computed
 */
public record ViewQuery(String comment, List<ViewColumn> columns, Sql input)
{
    public ViewQuery
    {
        requireNonNull(comment, "comment is null");
        columns = List.copyOf(columns);
        requireNonNull(input, "input is null");

        // only a segment can duplicate a name
        Set<String> names = new HashSet<>();
        for (ViewColumn column : columns) {
            if (!names.add(column.name().toLowerCase(ENGLISH))) {
                throw ResolvedSource.createReservedSegmentNameException(column.name());
            }
        }
    }

    /**
     * Returns a view with the same columns that fails only at execution, so that it can still be described and used in other views.
     */
    public ViewQuery withFailure(String message)
    {
        RowType rowType = RowType.from(columns.stream()
                .map(column -> RowType.field(column.name(), column.type()))
                .toList());
        // no predicate is pushed below an UNNEST, so none can prevent the failure
        Sql failingInput = Sql.template("SELECT * FROM UNNEST(${rows})")
                .bind("rows", Sql.cast(Sql.call("fail", Sql.quoteLiteral(message)), new ArrayType(rowType)))
                .build();
        List<ViewColumn> inputColumns = columns.stream()
                .map(column -> column.withExpression(Sql.quoteIdentifier(column.name())))
                .toList();
        return new ViewQuery(comment, inputColumns, failingInput);
    }

    public ConnectorViewDefinition toDefinition(CatalogSchemaName schema)
    {
        Sql query = Sql.template(
                        """
                        SELECT
                            ${columns}
                        FROM (
                            ${input})
                        """)
                .bind("columns", Sql.join(",\n", columns.stream().map(ViewColumn::toSelectItem).toList()))
                .bind("input", input)
                .build();
        List<ConnectorViewDefinition.ViewColumn> definitionColumns = columns.stream()
                .map(column -> new ConnectorViewDefinition.ViewColumn(column.name(), column.type().getTypeId(), Optional.of(column.comment())))
                .toList();
        // The access rules of the source apply only if the view runs as the invoker
        boolean runAsInvoker = true;
        // Every name is qualified, but without a default schema Trino fails a CREATE VIEW that reads this view
        return new ConnectorViewDefinition(
                query.toString(),
                Optional.of(schema.getCatalogName()),
                Optional.of(schema.getSchemaName()),
                definitionColumns,
                Optional.of(comment),
                Optional.empty(),
                runAsInvoker,
                List.of());
    }
}
