package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.plugin.declaration.ColumnReference;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceDeclaration;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;
import java.util.Optional;

import static io.trino.spi.type.IntegerType.INTEGER;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * One row with the properties that scripts and other views read. It reads no data.
 */
public final class DeclarationView
{
    private DeclarationView() {}

    public static ViewQuery createQuery(ResolvedSource source)
    {
        SourceDeclaration declaration = source.getDeclaration();
        Optional<String> store = declaration.getStore().map(name -> Sql.quoteIdentifier(name).toString());
        String cohorts = declaration.getAnalysisOptions().get(RetentionSpec.COHORTS).getSqlName();
        List<Long> maxOffsets = declaration.getMaxOffsets();
        List<ViewColumn> columns = List.of(
                createTextColumn("store", "The store's name as SQL, or NULL", store),
                createTextColumn("is_start", "The column of the start flag, or NULL", findColumnName(source, SourceProperty.IS_START)),
                createTextColumn("user_id", "The column of the user's id", findColumnName(source, SourceProperty.USER_ID)),
                createTextColumn("id_type", "A type that holds every id", Optional.of(source.getIdType().getDisplayName())),
                createTextColumn("cohorts", "first_time or recurring", Optional.of(cohorts)),
                new ViewColumn("max_days", INTEGER, "The last offset of retention_daily", Sql.literal(maxOffsets.get(0))),
                new ViewColumn("max_weeks", INTEGER, "The last offset of retention_weekly", Sql.literal(maxOffsets.get(1))),
                new ViewColumn("max_months", INTEGER, "The last offset of retention_monthly", Sql.literal(maxOffsets.get(2))));
        return new ViewQuery("The settings that scripts and other views need", columns, Sql.of("VALUES 1"));
    }

    private static Optional<String> findColumnName(ResolvedSource source, SourceProperty property)
    {
        return source.findColumn(property).map(ColumnReference::getFullName);
    }

    private static ViewColumn createTextColumn(String name, String comment, Optional<String> value)
    {
        Sql literal = value.map(Sql::quoteLiteral).orElse(Sql.NULL);
        return new ViewColumn(name, VARCHAR, comment, Sql.cast(literal, VARCHAR));
    }
}
