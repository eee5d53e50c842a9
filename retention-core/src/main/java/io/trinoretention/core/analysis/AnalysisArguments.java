package io.trinoretention.core.analysis;

import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * Immutable arguments, from which {@link AnalysisType#createSpec} builds a spec. A value is validated when it is read.
 * An analysis ignores arguments for parameters that it does not have, so several analyses can share one instance.
 */
public final class AnalysisArguments
{
    private static final AnalysisArguments EMPTY = new AnalysisArguments(Map.of());

    // By parameter name. An empty value is an explicit NULL, and a missing key selects the default.
    private final Map<String, Optional<Object>> sqlValues;

    public static AnalysisArguments empty()
    {
        return EMPTY;
    }

    private AnalysisArguments(Map<String, Optional<Object>> sqlValues)
    {
        this.sqlValues = Map.copyOf(sqlValues);
    }

    public <T> AnalysisArguments with(Parameter<T> parameter, T value)
    {
        return withOptional(parameter, Optional.of(value));
    }

    public <T> AnalysisArguments withOptional(Parameter<T> parameter, Optional<T> value)
    {
        return withSqlValue(parameter, value.map(parameter::encode));
    }

    /**
     * Sets a list, or NULL if it is empty.
     */
    public <E> AnalysisArguments withList(Parameter<List<E>> parameter, List<E> elements)
    {
        return withOptional(parameter, elements.isEmpty() ? Optional.empty() : Optional.of(elements));
    }

    /**
     * Sets a value from its text form: {@code 2024-03-01} for a date, and {@code 1, 4, 8} for an array.
     */
    public AnalysisArguments withText(Parameter<?> parameter, String text)
    {
        return withSqlValue(parameter, Optional.of(parameter.getType().parseText(parameter.getSqlName(), text)));
    }

    /**
     * Sets a value as the engine passed it.
     *
     * @param sqlValue an instance of the class that {@link ParameterType} names, or empty for NULL
     */
    public AnalysisArguments withSqlValue(Parameter<?> parameter, Optional<Object> sqlValue)
    {
        Map<String, Optional<Object>> newValues = new HashMap<>(sqlValues);
        newValues.put(parameter.getSqlName(), sqlValue);
        return new AnalysisArguments(newValues);
    }

    /**
     * Returns the value of a parameter that is required or has a default.
     */
    public <T> T get(Parameter<T> parameter)
    {
        Optional<T> value = find(parameter);
        checkArgument(value.isPresent(), "Parameter %s is nullable, and must be read with find", parameter);
        return value.orElseThrow();
    }

    public <T> Optional<T> find(Parameter<T> parameter)
    {
        return parameter.decode(findSqlValue(parameter));
    }

    /**
     * Returns the elements of a list, or no elements for NULL.
     */
    public <E> List<E> getList(Parameter<List<E>> parameter)
    {
        return find(parameter).orElse(List.of());
    }

    /**
     * Returns a quoted Trino literal or descriptor for each of {@code parameters} that is not NULL, by parameter name and in order.
     */
    public Map<String, String> toSqlLiterals(List<Parameter<?>> parameters)
    {
        Map<String, String> literals = new LinkedHashMap<>();
        for (Parameter<?> parameter : parameters) {
            findSqlValue(parameter).ifPresent(value -> literals.put(parameter.getSqlName(), parameter.getType().formatSql(value)));
        }
        return literals;
    }

    public void serialize(List<Parameter<?>> parameters, ByteWriter out)
    {
        for (Parameter<?> parameter : parameters) {
            Optional<Object> sqlValue = findSqlValue(parameter);
            out.writeUnsigned(sqlValue.isPresent() ? 1 : 0);
            sqlValue.ifPresent(value -> parameter.getType().write(value, out));
        }
    }

    public static AnalysisArguments deserialize(List<Parameter<?>> parameters, ByteReader in)
    {
        Map<String, Optional<Object>> sqlValues = new HashMap<>();
        for (Parameter<?> parameter : parameters) {
            boolean present = in.readBoundedInt(1) == 1;
            sqlValues.put(parameter.getSqlName(), present ? Optional.of(parameter.getType().read(in)) : Optional.empty());
        }
        return new AnalysisArguments(sqlValues);
    }

    /**
     * Returns the argument or its default, as an instance of the class that {@link ParameterType} names.
     */
    public Optional<Object> findSqlValue(Parameter<?> parameter)
    {
        return sqlValues.getOrDefault(parameter.getSqlName(), parameter.getDefaultSqlValue());
    }
}
