package io.trinoretention.cli.dashboard;

/**
 * Puts the names and values of a source into SQL as text.
 */
final class SqlFragments
{
    /**
     * The start of what a browser would parse as a tag.
     */
    static final String TAG_PATTERN = "'<([A-Za-z/])'";

    private SqlFragments() {}

    static String quoteIdentifier(String name)
    {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    static String quoteLiteral(String text)
    {
        return "'" + text.replace("'", "''") + "'";
    }

    /**
     * Superset's drill dialog renders a value that has a tag as HTML, and any other verbatim, so entities cannot escape it.
     * An invisible word joiner (U+2060) after the angle bracket does.
     */
    static String escapeMarkup(String sql)
    {
        return "regexp_replace(%s, %s, concat('<', chr(8288), '$1'))".formatted(sql, TAG_PATTERN);
    }

    /**
     * Returns the SQL of a segment's value as text. It is never NULL, because Superset selects the largest series with an equi-join.
     */
    static String formatSegment(String name, String type)
    {
        String column = quoteIdentifier(name);
        String text = switch (type.replaceFirst("(?s)\\(.*", "")) {
            case "array", "row" -> "json_format(CAST(%s AS json))".formatted(column);
            case "varbinary" -> "to_hex(%s)".formatted(column);
            default -> "CAST(%s AS varchar)".formatted(column);
        };
        return "coalesce(%s, '(no value)')".formatted(escapeMarkup(text));
    }
}
