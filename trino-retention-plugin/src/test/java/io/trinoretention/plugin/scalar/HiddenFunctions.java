package io.trinoretention.plugin.scalar;

import io.trino.spi.function.AggregationFunction;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trinoretention.plugin.RetentionPlugin;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

import static java.util.Comparator.comparing;

/**
 * Finds the hidden functions of {@link RetentionPlugin} by their annotations.
 */
public final class HiddenFunctions
{
    private HiddenFunctions() {}

    public static Stream<String> streamNames()
    {
        Stream<String> aggregationNames = new RetentionPlugin().getFunctions().stream()
                .map(type -> type.getAnnotation(AggregationFunction.class))
                .filter(Objects::nonNull)
                .filter(AggregationFunction::hidden)
                .map(AggregationFunction::value);
        return Stream.concat(aggregationNames, listScalarMethods().stream().map(method -> findAnnotation(method).orElseThrow().value())).distinct();
    }

    static List<Method> listScalarMethods()
    {
        return new RetentionPlugin().getFunctions().stream()
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(SqlType.class) && findAnnotation(method).map(ScalarFunction::hidden).orElse(false))
                .sorted(comparing(Method::toString))
                .toList();
    }

    private static Optional<ScalarFunction> findAnnotation(Method method)
    {
        return Optional.ofNullable(method.getAnnotation(ScalarFunction.class))
                .or(() -> Optional.ofNullable(method.getDeclaringClass().getAnnotation(ScalarFunction.class)));
    }
}
