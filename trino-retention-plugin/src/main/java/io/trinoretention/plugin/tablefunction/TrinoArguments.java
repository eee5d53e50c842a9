package io.trinoretention.plugin.tablefunction;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.ArgumentSpecification;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.DescriptorArgument;
import io.trino.spi.function.table.DescriptorArgumentSpecification;
import io.trino.spi.function.table.ScalarArgument;
import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.Parameter;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Locale.ENGLISH;

/**
 * Converts the parameters of an analysis to Trino's argument specifications, and Trino's arguments to those of an analysis.
 */
final class TrinoArguments
{
    private TrinoArguments() {}

    static ArgumentSpecification createSpecification(Parameter<?> parameter)
    {
        return switch (parameter.getType()) {
            case VARCHAR -> createScalarSpecification(parameter, VARCHAR, value -> Slices.utf8Slice((String) value));
            case BIGINT -> createScalarSpecification(parameter, BIGINT, value -> value);
            case DOUBLE -> createScalarSpecification(parameter, DOUBLE, value -> value);
            case DATE -> createScalarSpecification(parameter, DATE, value -> ((LocalDate) value).toEpochDay());
            case BIGINT_ARRAY -> createArraySpecification(parameter, BIGINT);
            case VARCHAR_ARRAY -> createArraySpecification(parameter, VARCHAR);
            case DESCRIPTOR -> DescriptorArgumentSpecification.builder()
                    .name(getArgumentName(parameter))
                    .defaultValue(null)
                    .build();
        };
    }

    static AnalysisArguments readArguments(List<Parameter<?>> parameters, Map<String, Argument> trinoArguments)
    {
        AnalysisArguments arguments = AnalysisArguments.empty();
        for (Parameter<?> parameter : parameters) {
            Argument argument = trinoArguments.get(getArgumentName(parameter));
            Optional<?> trinoValue = argument instanceof DescriptorArgument descriptor
                    ? descriptor.getDescriptor()
                    : Optional.ofNullable(((ScalarArgument) argument).getValue());
            arguments = arguments.withSqlValue(parameter, trinoValue.map(value -> convertValue(parameter, value)));
        }
        return arguments;
    }

    // Trino converts an unquoted argument name to upper case
    private static String getArgumentName(Parameter<?> parameter)
    {
        return parameter.getSqlName().toUpperCase(ENGLISH);
    }

    private static ArgumentSpecification createScalarSpecification(Parameter<?> parameter, Type type, Function<Object, Object> toNativeValue)
    {
        ScalarArgumentSpecification.Builder builder = ScalarArgumentSpecification.builder()
                .name(getArgumentName(parameter))
                .type(type);
        if (!parameter.isRequired()) {
            builder.defaultValue(parameter.getDefaultSqlValue().map(toNativeValue).orElse(null));
        }
        return builder.build();
    }

    private static ArgumentSpecification createArraySpecification(Parameter<?> parameter, Type elementType)
    {
        return createScalarSpecification(parameter, new ArrayType(elementType), value -> {
            throw new IllegalArgumentException("Array parameter %s cannot have the default %s".formatted(parameter, value));
        });
    }

    private static Object convertValue(Parameter<?> parameter, Object trinoValue)
    {
        return switch (parameter.getType()) {
            case VARCHAR -> ((Slice) trinoValue).toStringUtf8();
            case BIGINT, DOUBLE -> trinoValue;
            case DATE -> LocalDate.ofEpochDay((long) trinoValue);
            case BIGINT_ARRAY -> readBigintArray((Block) trinoValue);
            case VARCHAR_ARRAY -> readVarcharArray((Block) trinoValue);
            case DESCRIPTOR -> readColumnNames(parameter, (Descriptor) trinoValue);
        };
    }

    private static List<Long> readBigintArray(Block array)
    {
        return IntStream.range(0, array.getPositionCount())
                .mapToObj(position -> array.isNull(position) ? null : BIGINT.getLong(array, position))
                .toList();
    }

    private static List<String> readVarcharArray(Block array)
    {
        return IntStream.range(0, array.getPositionCount())
                .mapToObj(position -> array.isNull(position) ? null : VARCHAR.getSlice(array, position).toStringUtf8())
                .toList();
    }

    private static List<String> readColumnNames(Parameter<?> parameter, Descriptor descriptor)
    {
        List<String> columnNames = new ArrayList<>();
        for (Descriptor.Field field : descriptor.getFields()) {
            String columnName = field.getName().orElseThrow().toLowerCase(ENGLISH);
            if (field.getType().isPresent()) {
                throw invalidArgument("%s takes names without types. Write DESCRIPTOR(%s), and cast the column in the source".formatted(parameter, columnName));
            }
            columnNames.add(columnName);
        }
        return columnNames;
    }
}
