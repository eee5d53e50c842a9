package io.trinoretention.plugin.sql;

import com.google.errorprone.annotations.CompileTimeConstant;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/**
 * Constant SQL text with placeholders of the form <code>${name}</code>. Only the constant text is scanned for placeholders, never a bound fragment.
 * A multi-line fragment is indented like the line of its placeholder.
 */
public final class SqlTemplate
{
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\w+)}");

    private final String text;
    private final Map<String, Sql> bindings = new HashMap<>();

    SqlTemplate(String text)
    {
        // a text block ends with a line break
        this.text = text.endsWith("\n") ? text.stripTrailing() : text;
    }

    public SqlTemplate bind(@CompileTimeConstant String name, Sql fragment)
    {
        requireNonNull(fragment, "fragment is null");
        checkArgument(bindings.putIfAbsent(name, fragment) == null, "Placeholder %s is already bound", name);
        return this;
    }

    public Sql build()
    {
        List<Sql> parts = new ArrayList<>();
        Set<String> unusedNames = new HashSet<>(bindings.keySet());
        Matcher placeholder = PLACEHOLDER.matcher(text);
        int offset = 0;
        while (placeholder.find()) {
            String name = placeholder.group(1);
            Sql fragment = bindings.get(name);
            checkState(fragment != null, "Placeholder %s is not bound in template: %s", name, text);
            unusedNames.remove(name);
            parts.add(Sql.fromConstant(text.substring(offset, placeholder.start())));
            parts.add(fragment.indent(getIndentation(placeholder.start())));
            offset = placeholder.end();
        }
        checkState(unusedNames.isEmpty(), "Bound names %s are not used in template: %s", unusedNames, text);
        parts.add(Sql.fromConstant(text.substring(offset)));
        return Sql.concat(parts);
    }

    private String getIndentation(int offset)
    {
        String linePrefix = text.substring(text.lastIndexOf('\n', offset) + 1, offset);
        return " ".repeat(linePrefix.length() - linePrefix.stripLeading().length());
    }
}
