package io.trinoretention.core.analysis;

import io.trinoretention.core.SqlNamed;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.time.EventTimes;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

/**
 * A parameter of an analysis: its SQL name and type, its allowed values, and their conversion to and from {@code T}.
 */
public final class Parameter<T>
        implements SqlNamed
{
    private final String name;
    private final Codec<T> codec;
    private final Optional<T> defaultValue;
    private final boolean required;

    /**
     * @param allowedValues completes the sentence "... must be" in error messages
     * @param decoder validates a non-null SQL value
     */
    private record Codec<T>(ParameterType type, String allowedValues, Function<Object, T> decoder, Function<T, Object> encoder) {}

    public static <E extends Enum<E> & SqlNamed> Parameter<E> ofEnum(String name, Class<E> enumClass)
    {
        return ofEnum(name, EnumSet.allOf(enumClass));
    }

    public static <E extends SqlNamed> Parameter<E> ofEnum(String name, Set<E> choices)
    {
        String allowedValues = choices.stream()
                .map(SqlText::quoteValue)
                .collect(joining(", ", "one of ", ""));
        return create(name, ParameterType.VARCHAR, allowedValues, value -> SqlText.parseEnum(choices, name, (String) value), SqlNamed::getSqlName);
    }

    public static Parameter<Integer> ofInteger(String name, int minValue, int maxValue)
    {
        String allowedValues = "from %s to %s".formatted(SqlText.formatNumber(minValue), SqlText.formatNumber(maxValue));
        Function<Object, Integer> decoder = value -> {
            long number = (Long) value;
            checkValue(number >= minValue && number <= maxValue, name, allowedValues, "is " + number);
            return (int) number;
        };
        return create(name, ParameterType.BIGINT, allowedValues, decoder, Integer::longValue);
    }

    /**
     * Creates a parameter for a non-empty array of integers.
     */
    public static Parameter<List<Integer>> ofIntegers(String name, String allowedValues, Predicate<List<Long>> isAllowed)
    {
        Function<Object, List<Integer>> decoder = value -> {
            List<Long> elements = castElements(value, Long.class);
            checkValue(!elements.isEmpty(), name, allowedValues, "is empty");
            checkValue(elements.stream().allMatch(Objects::nonNull), name, allowedValues, "holds NULL");
            checkValue(isAllowed.test(elements), name, allowedValues, "is ARRAY" + elements);
            return elements.stream().map(Math::toIntExact).toList();
        };
        return create(name, ParameterType.BIGINT_ARRAY, allowedValues, decoder, elements -> elements.stream().map(Integer::longValue).toList());
    }

    public static Parameter<String> ofEventName(String name)
    {
        return create(name, ParameterType.VARCHAR, "an event name", String.class::cast, text -> text);
    }

    public static Parameter<List<String>> ofEventNames(String name)
    {
        String allowedValues = "one or more event names, such as ARRAY['sign_up']";
        Function<Object, List<String>> decoder = value -> {
            List<String> elements = castElements(value, String.class);
            checkValue(!elements.isEmpty(), name, allowedValues, "is empty");
            checkValue(elements.stream().allMatch(Objects::nonNull), name, allowedValues, "holds NULL");
            return elements;
        };
        return create(name, ParameterType.VARCHAR_ARRAY, allowedValues, decoder, List::copyOf);
    }

    public static Parameter<BigDecimal> ofNumber(String name)
    {
        String allowedValues = "a finite number";
        Function<Object, BigDecimal> decoder = value -> {
            checkValue(Double.isFinite((Double) value), name, allowedValues, "is " + value);
            return BigDecimal.valueOf((Double) value);
        };
        return create(name, ParameterType.DOUBLE, allowedValues, decoder, BigDecimal::doubleValue);
    }

    public static Parameter<LocalDate> ofDate(String name)
    {
        return create(name, ParameterType.DATE, "a date", LocalDate.class::cast, date -> date);
    }

    public static Parameter<ZoneId> ofZone(String name)
    {
        return create(name, ParameterType.VARCHAR, "a time zone", value -> EventTimes.parseZone(name, (String) value), ZoneId::getId);
    }

    public static Parameter<List<String>> ofColumns(String name)
    {
        return create(name, ParameterType.DESCRIPTOR, "a descriptor", value -> castElements(value, String.class), List::copyOf);
    }

    /**
     * Creates a parameter for a descriptor with exactly one column.
     *
     * @param hint what to do instead of naming several columns
     */
    public static Parameter<String> ofColumn(String name, String hint)
    {
        Function<Object, String> decoder = value -> {
            List<String> columnNames = castElements(value, String.class);
            if (columnNames.size() != 1) {
                throw invalidArgument("%s takes one column, but names %s. %s".formatted(name, String.join(", ", columnNames), hint));
            }
            return columnNames.get(0);
        };
        return create(name, ParameterType.DESCRIPTOR, "a descriptor", decoder, List::of);
    }

    private static <T> Parameter<T> create(String name, ParameterType type, String allowedValues, Function<Object, T> decoder, Function<T, Object> encoder)
    {
        return new Parameter<>(name, new Codec<>(type, allowedValues, decoder, encoder), Optional.empty(), false);
    }

    private Parameter(String name, Codec<T> codec, Optional<T> defaultValue, boolean required)
    {
        this.name = requireNonNull(name, "name is null");
        this.codec = requireNonNull(codec, "codec is null");
        this.defaultValue = requireNonNull(defaultValue, "defaultValue is null");
        this.required = required;
    }

    public Parameter<T> asRequired()
    {
        return new Parameter<>(name, codec, Optional.empty(), true);
    }

    public Parameter<T> withDefault(T value)
    {
        return new Parameter<>(name, codec, Optional.of(value), false);
    }

    @Override
    public String getSqlName()
    {
        return name;
    }

    public ParameterType getType()
    {
        return codec.type();
    }

    public boolean isRequired()
    {
        return required;
    }

    /**
     * Returns the default as an instance of the class that {@link ParameterType} names.
     */
    public Optional<Object> getDefaultSqlValue()
    {
        return defaultValue.map(this::encode);
    }

    @Override
    public String toString()
    {
        return name;
    }

    Object encode(T value)
    {
        return codec.encoder().apply(value);
    }

    /**
     * Converts and validates a SQL value. NULL is an error for a parameter that is required or has a default.
     */
    Optional<T> decode(Optional<Object> sqlValue)
    {
        boolean nullable = !required && defaultValue.isEmpty();
        checkValue(sqlValue.isPresent() || nullable, name, codec.allowedValues(), "is NULL");
        return sqlValue.map(codec.decoder());
    }

    private static <E> List<E> castElements(Object list, Class<E> elementClass)
    {
        return ((List<?>) list).stream().map(elementClass::cast).toList();
    }

    private static void checkValue(boolean valid, String name, String allowedValues, String problem)
    {
        if (!valid) {
            throw invalidArgument("%s must be %s, but %s".formatted(name, allowedValues, problem));
        }
    }
}
