package io.trinoretention.core.schema;

import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.time.TimeConversionHints;

import java.util.Set;

import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * The display name of a column's type, which is the same in Trino and PrestoDB.
 */
public record ColumnTypeName(String name, boolean orderable)
{
    private static final Set<String> INTEGER_TYPES = Set.of("tinyint", "smallint", "integer", "bigint");
    private static final Set<String> FRACTIONAL_TYPES = Set.of("real", "double", "decimal");

    /**
     * Returns the name without parameters: {@code varchar} for {@code varchar(3)}.
     */
    public String getBaseName()
    {
        return name.split("[( ]", 2)[0];
    }

    public boolean isText()
    {
        return getBaseName().equals("varchar") || getBaseName().equals("char");
    }

    public boolean isNumber()
    {
        return INTEGER_TYPES.contains(getBaseName()) || FRACTIONAL_TYPES.contains(getBaseName());
    }

    /**
     * A NULL literal has the type {@code unknown}, which is assignable to every type.
     */
    public boolean isAssignableTo(String expected)
    {
        return name.equals(expected) || name.equals("unknown");
    }

    public IdKind getIdKind()
    {
        if (isNumber()) {
            return IdKind.NUMERIC;
        }
        if (isText()) {
            return IdKind.TEXT;
        }
        return switch (name) {
            case "varbinary" -> IdKind.VARBINARY;
            case "uuid" -> IdKind.UUID;
            default -> throw invalidArgument(("user_id must be a whole number, varchar, char, varbinary or uuid, but is %s. " +
                    "Write CAST(x AS varchar), or json_format(CAST(ROW(x, y) AS json)) for several columns, " +
                    "and leave out the rows that have no user").formatted(name));
        };
    }

    public void checkTimeType()
    {
        if (getBaseName().equals("date") || getBaseName().equals("timestamp") || isText()) {
            return;
        }
        String problem = "event_time must be a date, a timestamp or text, but is " + name;
        if (isNumber() || name.equals("number")) {
            throw invalidArgument(problem + ", and " + TimeConversionHints.getHintForNumbers());
        }
        throw invalidArgument(problem + ". Select a column that has the event's date");
    }

    public void checkEventNameType()
    {
        if (!isText() && !name.equals("unknown")) {
            throw invalidArgument("event_name must be text, but is %s. Convert it first, as in CAST(x AS varchar)".formatted(name));
        }
    }

    public void checkAmountType()
    {
        if (!isNumber() && !name.equals("unknown")) {
            throw invalidArgument("amount must be a number, but is %s. Convert it first, as in CAST(x AS decimal(38,6))".formatted(name));
        }
    }
}
