package io.trinoretention.plugin.tablefunction;

import io.trino.spi.function.table.Argument;
import io.trino.spi.function.table.Descriptor;
import io.trino.spi.function.table.ScalarArgument;
import io.trino.spi.function.table.TableArgument;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.schema.SourceColumn;
import io.trinoretention.core.schema.SourceLayout;
import io.trinoretention.core.schema.SourceSchemaResolver;
import io.trinoretention.plugin.reader.TrinoTypes;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Locale.ENGLISH;
import static java.util.Objects.requireNonNull;

/**
 * Analyzes one invocation of a table function, and assigns a channel to each source column that it requires. Trino prunes the other columns.
 */
final class InvocationAnalyzer
{
    private static final String MISSING_COLUMN_HINT = "Add it to the SELECT";

    private final List<Parameter<?>> parameters;
    private final Map<String, Argument> arguments;
    private final TableArgument source;
    private final List<RowType.Field> sourceFields;
    private final SourceSchemaResolver schemaResolver;
    // The index in sourceFields of each channel
    private final List<Integer> requiredColumns = new ArrayList<>();

    InvocationAnalyzer(List<Parameter<?>> parameters, Map<String, Argument> arguments)
    {
        this.parameters = List.copyOf(parameters);
        this.arguments = requireNonNull(arguments, "arguments is null");
        this.source = (TableArgument) arguments.get(AbstractSourceFunction.SOURCE);
        this.sourceFields = source.getRowType().getFields();
        this.schemaResolver = new SourceSchemaResolver(sourceFields.stream()
                .map(field -> new SourceSchemaResolver.Field(field.getName().orElse("(no name)"), TrinoTypes.toTypeName(field.getType())))
                .toList());
    }

    boolean isPartitioned()
    {
        return !source.getPartitionBy().isEmpty();
    }

    boolean isPartitionedByOnly(String columnName)
    {
        if (source.getPartitionBy().size() != 1) {
            return false;
        }
        // Trino passes the reference as it was written, so it may be quoted or qualified
        String reference = source.getPartitionBy().getFirst().replace("\"", "").toLowerCase(ENGLISH);
        return reference.equals(columnName) || reference.endsWith("." + columnName);
    }

    List<RowType.Field> getSourceFields()
    {
        return sourceFields;
    }

    AnalysisArguments readArguments()
    {
        return TrinoArguments.readArguments(parameters, arguments);
    }

    /**
     * Returns the native value of an argument that is not a {@link Parameter}, or null for NULL.
     */
    Object getScalarValue(String argumentName)
    {
        return ((ScalarArgument) arguments.get(argumentName)).getValue();
    }

    /**
     * Validates the source's columns for {@code spec}, and assigns their channels.
     */
    AnalyzedInvocation resolveInvocation(AnalysisSpec spec, OptionalInt partitionValueChannel)
    {
        SourceLayout sourceLayout = schemaResolver.resolveLayout(
                spec.segmentColumns(),
                spec.amountColumn(),
                spec.getEventSelection(),
                spec.getReservedColumnNames());
        // the other analyses write the keys of users
        if (spec instanceof AnalysisSpec.Mergeable) {
            sourceLayout = schemaResolver.preferPackedColumns(sourceLayout);
        }
        Map<SourceColumn, Integer> channels = new EnumMap<>(SourceColumn.class);
        for (SourceColumn column : SourceColumn.values()) {
            if (sourceLayout.hasColumn(column)) {
                channels.put(column, requireChannel(sourceLayout.getPosition(column)));
            }
        }
        List<Integer> segmentChannels = sourceLayout.segments().stream()
                .map(this::requireChannel)
                .toList();
        return new AnalyzedInvocation(new AnalysisSpecHandle(spec), new SourceLayout(channels, segmentChannels), getInputTypes(), partitionValueChannel);
    }

    /**
     * Returns the channel of a column whose name and type the function defines.
     */
    int requireChannel(String columnName, Type expectedType)
    {
        return requireChannel(columnName, expectedType.getDisplayName(), expectedType::equals);
    }

    int requireChannel(String columnName, String allowedTypes, Predicate<Type> isAllowed)
    {
        int columnIndex = schemaResolver.requireColumn(columnName, "this function", MISSING_COLUMN_HINT);
        Type actualType = sourceFields.get(columnIndex).getType();
        if (!isAllowed.test(actualType)) {
            throw invalidArgument("%s must be %s, but is %s".formatted(columnName, allowedTypes, actualType.getDisplayName()));
        }
        return requireChannel(columnIndex);
    }

    int requireChannel(int columnIndex)
    {
        if (!requiredColumns.contains(columnIndex)) {
            requiredColumns.add(columnIndex);
        }
        return requiredColumns.indexOf(columnIndex);
    }

    List<Integer> requireSegmentChannels()
    {
        return requireSegmentChannels(Set.of());
    }

    List<Integer> requireSegmentChannels(Set<String> reservedNames)
    {
        return schemaResolver.resolveSegments(readArguments().getList(CommonParameters.SEGMENT_BY), reservedNames, MISSING_COLUMN_HINT).stream()
                .map(this::requireChannel)
                .toList();
    }

    List<RowType.Field> getFields(List<Integer> channels)
    {
        return channels.stream()
                .map(requiredColumns::get)
                .map(sourceFields::get)
                .toList();
    }

    List<Type> getInputTypes()
    {
        return requiredColumns.stream()
                .map(columnIndex -> sourceFields.get(columnIndex).getType())
                .toList();
    }

    List<RowType.Field> getResultFields(AnalyzedInvocation invocation)
    {
        return getResultFields(invocation.spec(), getFields(invocation.layout().segments()));
    }

    static List<RowType.Field> getResultFields(AnalysisSpec spec, List<RowType.Field> segmentFields)
    {
        List<RowType.Field> resultFields = new ArrayList<>();
        for (ResultColumn column : spec.getResultColumns()) {
            resultFields.add(RowType.field(column.name(), TrinoTypes.toTrinoType(column)));
        }
        resultFields.addAll(spec.getSegmentColumnIndex(), segmentFields);
        return resultFields;
    }

    static List<Type> getTypes(List<RowType.Field> fields)
    {
        return fields.stream().map(RowType.Field::getType).toList();
    }

    /**
     * Builds the result of the analysis, with the columns that were required so far.
     *
     * @param handleFactory receives the types of {@code resultFields}
     */
    TableFunctionAnalysis buildAnalysis(List<RowType.Field> resultFields, Function<List<Type>, PartitionTask.Handle> handleFactory)
    {
        List<Descriptor.Field> descriptorFields = resultFields.stream()
                .map(field -> new Descriptor.Field(field.getName(), Optional.of(field.getType())))
                .toList();
        return TableFunctionAnalysis.builder()
                .requiredColumns(AbstractSourceFunction.SOURCE, requiredColumns)
                .returnedType(new Descriptor(descriptorFields))
                .handle(handleFactory.apply(getTypes(resultFields)))
                .build();
    }
}
