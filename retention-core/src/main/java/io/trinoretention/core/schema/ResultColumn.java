package io.trinoretention.core.schema;

import java.util.Optional;

import static java.util.Objects.requireNonNull;

/**
 * A result column of an analysis, other than a segment column.
 *
 * @param completeVariant a column that served views add, which equals this one where {@code is_complete} is true and is NULL elsewhere
 */
public record ResultColumn(String name, Type type, String comment, Optional<ResultColumn> completeVariant)
{
    public enum Type
    {
        DATE,
        TIMESTAMP,
        INTEGER,
        BIGINT,
        DOUBLE,
        BOOLEAN,
        TEXT,
        AMOUNT,
        KEY,
        DATES,
        INTEGERS,
    }

    public ResultColumn
    {
        requireNonNull(name, "name is null");
        requireNonNull(type, "type is null");
        requireNonNull(comment, "comment is null");
        requireNonNull(completeVariant, "completeVariant is null");
    }

    public ResultColumn(String name, Type type, String comment)
    {
        this(name, type, comment, Optional.empty());
    }

    public ResultColumn withCompleteVariant(String variantComment)
    {
        return new ResultColumn(name, type, comment, Optional.of(new ResultColumn("complete_" + name, type, variantComment)));
    }
}
