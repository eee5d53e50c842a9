package io.trinoretention.plugin.sql;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CompileTimeConstant;
import io.trino.spi.connector.CatalogSchemaTableName;
import io.trino.spi.type.Type;
import io.trino.spi.type.TypeId;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;

/**
 * An immutable fragment of SQL. A fragment consists only of compile-time constants and quoted values, so a user's text never becomes syntax.
 * {@link #toString()} returns the SQL text.
 */
public final class Sql
{
    public static final Sql EMPTY = of("");
    public static final Sql NULL = of("NULL");
    public static final Sql TRUE = of("true");
    public static final Sql FALSE = of("false");

    private static final Pattern PLAIN_IDENTIFIER = Pattern.compile("[a-z_][a-z0-9_]*");
    private static final Set<String> RESERVED_WORDS = Set.of(
            """
            alter and as auto between by case cast constraint create cross cube current_catalog current_date current_path current_role current_schema
            current_time current_timestamp current_user deallocate delete describe distinct drop else end escape except execute exists extract false for
            from full group grouping having in inner insert intersect into is join json_array json_exists json_object json_query json_table json_value
            left like listagg localtime localtimestamp natural normalize not null on or order outer prepare recursive right rollup select skip table then
            trim true uescape union unnest using values when where with""".split("\\s"));

    // Split only at the line breaks of constants, so that indentation never alters a quoted value that contains a line break
    private final List<String> lines;

    private Sql(List<String> lines)
    {
        this.lines = ImmutableList.copyOf(lines);
    }

    public static Sql of(@CompileTimeConstant String text)
    {
        return fromConstant(text);
    }

    /**
     * Starts a fragment from text with placeholders of the form <code>${name}</code>.
     */
    public static SqlTemplate template(@CompileTimeConstant String text)
    {
        return new SqlTemplate(text);
    }

    public static Sql quoteIdentifier(String name)
    {
        return fromToken('"' + name.replace("\"", "\"\"") + '"');
    }

    public static Sql quoteIdentifier(CatalogSchemaTableName table)
    {
        return join(".", getNameParts(table).map(Sql::quoteIdentifier).toList());
    }

    /**
     * Returns an identifier that is quoted only if it is a reserved word or has characters other than lowercase letters, digits and underscores.
     */
    public static Sql identifier(String name)
    {
        boolean isPlain = PLAIN_IDENTIFIER.matcher(name).matches() && !RESERVED_WORDS.contains(name);
        return isPlain ? fromToken(name) : quoteIdentifier(name);
    }

    /**
     * Returns a table name for a statement in a message, with quotes only where they are required.
     */
    public static String formatTableName(CatalogSchemaTableName table)
    {
        return getNameParts(table)
                .map(part -> identifier(part).toString())
                .collect(joining("."));
    }

    public static Sql quoteLiteral(String text)
    {
        return fromToken("'" + text.replace("'", "''") + "'");
    }

    /**
     * Returns a literal of type integer, or of type bigint if {@code value} is out of the integer range.
     */
    public static Sql literal(long value)
    {
        // "1 -" followed directly by "-1" would start a comment
        return fromToken(value < 0 ? "(" + value + ")" : Long.toString(value));
    }

    public static Sql literal(boolean value)
    {
        return value ? TRUE : FALSE;
    }

    public static Sql literal(LocalDate date)
    {
        return fromToken("DATE '" + date + "'");
    }

    public static Sql literal(byte[] bytes)
    {
        return fromToken("X'" + HexFormat.of().formatHex(bytes) + "'");
    }

    public static Sql bigintLiteral(long value)
    {
        return fromToken("BIGINT '" + value + "'");
    }

    public static Sql type(Type type)
    {
        return type(type.getTypeId());
    }

    public static Sql type(TypeId type)
    {
        return fromToken(type.getId());
    }

    public static Sql cast(Sql expression, Type type)
    {
        return concat(List.of(of("CAST("), expression, of(" AS "), type(type), of(")")));
    }

    public static Sql call(@CompileTimeConstant String function, Sql... arguments)
    {
        return concat(List.of(fromConstant(function), of("("), join(", ", List.of(arguments)), of(")")));
    }

    public static Sql array(List<Sql> elements)
    {
        return concat(List.of(of("ARRAY["), join(", ", elements), of("]")));
    }

    public static Sql join(@CompileTimeConstant String separator, List<Sql> fragments)
    {
        Sql separatorFragment = fromConstant(separator);
        List<Sql> parts = new ArrayList<>();
        for (Sql fragment : fragments) {
            if (!parts.isEmpty()) {
                parts.add(separatorFragment);
            }
            parts.add(fragment);
        }
        return concat(parts);
    }

    /**
     * Returns each item preceded by a comma, for a possibly empty list that follows other columns or arguments.
     */
    public static Sql withLeadingCommas(List<Sql> items)
    {
        return items.isEmpty() ? EMPTY : concat(List.of(of(", "), join(", ", items)));
    }

    /**
     * Returns {@code this AS alias}.
     */
    public Sql as(String alias)
    {
        return as(identifier(alias));
    }

    public Sql as(Sql alias)
    {
        return equals(alias) ? this : concat(List.of(this, of(" AS "), alias));
    }

    @Override
    public boolean equals(Object other)
    {
        return other instanceof Sql fragment && lines.equals(fragment.lines);
    }

    @Override
    public int hashCode()
    {
        return lines.hashCode();
    }

    @Override
    public String toString()
    {
        return String.join("\n", lines);
    }

    static Sql fromConstant(String text)
    {
        return new Sql(List.of(text.split("\n", -1)));
    }

    /**
     * Prefixes every line but the first with {@code indentation}.
     */
    Sql indent(String indentation)
    {
        List<String> indented = new ArrayList<>(lines);
        indented.subList(1, indented.size()).replaceAll(line -> indentation + line);
        return new Sql(indented);
    }

    static Sql concat(List<Sql> fragments)
    {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        for (Sql fragment : fragments) {
            line.append(fragment.lines.getFirst());
            for (String next : fragment.lines.subList(1, fragment.lines.size())) {
                lines.add(line.toString());
                line = new StringBuilder(next);
            }
        }
        lines.add(line.toString());
        return new Sql(lines);
    }

    private static Sql fromToken(String token)
    {
        return new Sql(List.of(token));
    }

    private static Stream<String> getNameParts(CatalogSchemaTableName table)
    {
        return Stream.of(table.getCatalogName(), table.getSchemaTableName().getSchemaName(), table.getSchemaTableName().getTableName());
    }
}
