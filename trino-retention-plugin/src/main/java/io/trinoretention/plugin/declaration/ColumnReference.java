package io.trinoretention.plugin.declaration;

import com.google.common.collect.ImmutableList;
import io.trino.spi.connector.ColumnSchema;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoretention.core.schema.ColumnTypeName;
import io.trinoretention.plugin.reader.TrinoTypes;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Comparator.comparingInt;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * A column of the source, or a field nested in a column of a row type.
 *
 * @param path the column name, followed by the field names
 */
public record ColumnReference(List<String> path, Type type)
{
    public ColumnReference
    {
        path = List.copyOf(path);
        checkArgument(!path.isEmpty(), "path is empty");
        requireNonNull(type, "type is null");
    }

    /**
     * Resolves a column name or a dotted path, ignoring case. At each level the longest name has precedence, because a name can contain dots.
     */
    static Optional<ColumnReference> resolve(List<ColumnSchema> columns, String fullName)
    {
        return findMatch(columns.stream().map(column -> new ColumnReference(List.of(column.getName()), column.getType())), fullName);
    }

    /**
     * Returns the last part of the path, which is the name of a segment in the views.
     */
    public String name()
    {
        return path.getLast();
    }

    public String getFullName()
    {
        return String.join(".", path);
    }

    /**
     * Returns the expression that reads the value from {@link SourceQueryBuilder#getRelation}.
     */
    public Sql expression()
    {
        return Sql.join(".", path.stream().map(Sql::quoteIdentifier).toList());
    }

    public ColumnTypeName getTypeName()
    {
        return TrinoTypes.toTypeName(type);
    }

    private static Optional<ColumnReference> findMatch(Stream<ColumnReference> candidates, String remainingName)
    {
        return candidates
                .sorted(comparingInt((ColumnReference candidate) -> candidate.name().length()).reversed())
                .flatMap(candidate -> candidate.match(remainingName).stream())
                .findFirst();
    }

    private Optional<ColumnReference> match(String remainingName)
    {
        if (name().equalsIgnoreCase(remainingName)) {
            return Optional.of(this);
        }
        String prefix = name() + ".";
        if (type instanceof RowType rowType && remainingName.regionMatches(true, 0, prefix, 0, prefix.length())) {
            Stream<ColumnReference> fields = rowType.getFields().stream()
                    .filter(field -> field.getName().isPresent())
                    .map(this::dereference);
            return findMatch(fields, remainingName.substring(prefix.length()));
        }
        return Optional.empty();
    }

    private ColumnReference dereference(RowType.Field field)
    {
        List<String> fieldPath = ImmutableList.<String>builder()
                .addAll(path)
                .add(field.getName().orElseThrow().toLowerCase(ENGLISH))
                .build();
        return new ColumnReference(fieldPath, field.getType());
    }
}
