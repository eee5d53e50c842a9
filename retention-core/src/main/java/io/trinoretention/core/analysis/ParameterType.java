package io.trinoretention.core.analysis;

import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.stream.Collectors.joining;

/**
 * The SQL type of a parameter. Each constant names the Java class of its non-null SQL values.
 */
public enum ParameterType
{
    /**
     * {@code String}
     */
    VARCHAR("text"),
    /**
     * {@code Long}
     */
    BIGINT("an integer"),
    /**
     * {@code Double}
     */
    DOUBLE("a finite number"),
    /**
     * {@code LocalDate}
     */
    DATE("a date such as 2024-03-01"),
    /**
     * {@code List<Long>}, which may contain nulls until a parameter has validated it
     */
    BIGINT_ARRAY("a list of integers such as 1, 4, 8"),
    /**
     * {@code List<String>}, which may contain nulls until a parameter has validated it
     */
    VARCHAR_ARRAY("a list of names such as sign_up, purchase"),
    /**
     * {@code List<String>} of column names
     */
    DESCRIPTOR("a list of column names");

    private final String textFormatDescription;

    ParameterType(String textFormatDescription)
    {
        this.textFormatDescription = textFormatDescription;
    }

    Object parseText(String parameterName, String text)
    {
        try {
            return switch (this) {
                case VARCHAR -> text;
                case BIGINT -> Long.valueOf(text.strip());
                case DOUBLE -> Double.valueOf(text);
                case DATE -> LocalDate.parse(text.strip());
                case BIGINT_ARRAY -> splitList(text).map(Long::valueOf).toList();
                case VARCHAR_ARRAY, DESCRIPTOR -> splitList(text).toList();
            };
        }
        catch (NumberFormatException | DateTimeException e) {
            throw invalidArgument("%s must be %s, but is %s".formatted(parameterName, textFormatDescription, text));
        }
    }

    String formatSql(Object value)
    {
        return switch (this) {
            case VARCHAR -> quote("'", value);
            case BIGINT -> value.toString();
            case DOUBLE, DATE -> name() + " " + quote("'", value);
            case BIGINT_ARRAY -> "ARRAY" + value;
            case VARCHAR_ARRAY -> ((List<?>) value).stream()
                    .map(VARCHAR::formatSql)
                    .collect(joining(", ", "ARRAY[", "]"));
            case DESCRIPTOR -> ((List<?>) value).stream()
                    .map(columnName -> quote("\"", columnName))
                    .collect(joining(", ", "DESCRIPTOR(", ")"));
        };
    }

    ByteWriter write(Object value, ByteWriter out)
    {
        return switch (this) {
            case VARCHAR -> out.writeText((String) value);
            case BIGINT -> out.writeSigned((Long) value);
            case DOUBLE -> out.writeSigned(Double.doubleToLongBits((Double) value));
            case DATE -> out.writeSigned(((LocalDate) value).toEpochDay());
            case BIGINT_ARRAY -> BIGINT.writeList((List<?>) value, out);
            case VARCHAR_ARRAY, DESCRIPTOR -> VARCHAR.writeList((List<?>) value, out);
        };
    }

    Object read(ByteReader in)
    {
        return switch (this) {
            case VARCHAR -> in.readText();
            case BIGINT -> in.readSigned();
            case DOUBLE -> Double.longBitsToDouble(in.readSigned());
            case DATE -> readDate(in);
            case BIGINT_ARRAY -> BIGINT.readList(in);
            case VARCHAR_ARRAY, DESCRIPTOR -> VARCHAR.readList(in);
        };
    }

    private ByteWriter writeList(List<?> elements, ByteWriter out)
    {
        out.writeUnsigned(elements.size());
        elements.forEach(element -> write(element, out));
        return out;
    }

    private List<Object> readList(ByteReader in)
    {
        int elementCount = in.readBoundedInt(Integer.MAX_VALUE);
        List<Object> elements = new ArrayList<>();
        while (elements.size() < elementCount) {
            elements.add(read(in));
        }
        return elements;
    }

    private static LocalDate readDate(ByteReader in)
    {
        long epochDay = in.readSigned();
        if (epochDay < Integer.MIN_VALUE || epochDay > Integer.MAX_VALUE) {
            throw PartialResult.incompatibleException("epoch day %s is outside the range of a SQL date".formatted(epochDay));
        }
        return LocalDate.ofEpochDay(epochDay);
    }

    private static Stream<String> splitList(String text)
    {
        return text.isBlank() ? Stream.empty() : Stream.of(text.split(",", -1)).map(String::strip);
    }

    private static String quote(String delimiter, Object value)
    {
        return delimiter + value.toString().replace(delimiter, delimiter + delimiter) + delimiter;
    }
}
