package io.trinoretention.plugin.sql;

import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.type.RowType;
import org.junit.jupiter.api.Test;

import java.time.LocalDate;
import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

final class TestSql
{
    @Test
    void testQuoting()
    {
        assertThat(Sql.quoteIdentifier("a\"b")).hasToString("\"a\"\"b\"");
        assertThat(Sql.quoteLiteral("it's")).hasToString("'it''s'");
        assertThat(Sql.identifier("user_id")).hasToString("user_id");
        assertThat(Sql.identifier("order")).hasToString("\"order\"");
        assertThat(Sql.identifier("1 OR true")).hasToString("\"1 OR true\"");
        assertThat(Sql.quoteIdentifier(new CatalogSchemaTableName("a", "b.c", "d"))).hasToString("\"a\".\"b.c\".\"d\"");
        assertThat(Sql.formatTableName(new CatalogSchemaTableName("a", "b.c", "table"))).isEqualTo("a.\"b.c\".\"table\"");
        assertThat(Sql.cast(Sql.NULL, RowType.rowType(RowType.field("a\"b", BIGINT)))).hasToString("CAST(NULL AS row(\"a\"\"b\" bigint))");
    }

    @Test
    void testLiterals()
    {
        Sql array = Sql.array(List.of(Sql.literal(7), Sql.literal(-7), Sql.literal(LocalDate.of(2024, 3, 1)), Sql.literal(new byte[] {1, -1})));
        assertThat(array).hasToString("ARRAY[7, (-7), DATE '2024-03-01', X'01ff']");
    }

    @Test
    void testBoundFragmentIsNotScannedForPlaceholders()
    {
        Sql sql = Sql.template("SELECT ${first}, ${second}, ${first}")
                .bind("first", Sql.quoteLiteral("${second} $1"))
                .bind("second", Sql.TRUE)
                .build();
        assertThat(sql).hasToString("SELECT '${second} $1', true, '${second} $1'");
    }

    @Test
    void testIndentationDoesNotAlterQuotedLineBreaks()
    {
        Sql sql = Sql.template("SELECT\n    ${columns}\n")
                .bind("columns", Sql.join(",\n", List.of(Sql.quoteLiteral("a\nb"), Sql.quoteIdentifier("c\nd"))))
                .build();
        assertThat(sql).hasToString("SELECT\n    'a\nb',\n    \"c\nd\"");
    }

    @Test
    void testInvalidBindingsFail()
    {
        assertThatThrownBy(() -> Sql.template("${a}").build()).hasMessageStartingWith("Placeholder a is not bound");
        assertThatThrownBy(() -> Sql.template("1").bind("a", Sql.NULL).build()).hasMessageStartingWith("Bound names [a] are not used");
        assertThatThrownBy(() -> Sql.template("${a}").bind("a", Sql.NULL).bind("a", Sql.TRUE)).hasMessage("Placeholder a is already bound");
    }
}
