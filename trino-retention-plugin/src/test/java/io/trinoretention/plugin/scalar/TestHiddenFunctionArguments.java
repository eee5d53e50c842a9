package io.trinoretention.plugin.scalar;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.operator.aggregation.state.StateCompiler;
import io.trino.spi.ErrorType;
import io.trino.spi.TrinoException;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.block.RowBlock;
import io.trino.spi.block.SqlRow;
import io.trino.spi.block.ValueBlock;
import io.trino.spi.connector.ConnectorSession;
import io.trino.spi.function.AccumulatorStateFactory;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trino.testing.TestingConnectorSession;
import io.trinoretention.core.analysis.distributed.ChunkAnalysis;
import io.trinoretention.core.analysis.distributed.SpecSerializer;
import io.trinoretention.core.format.EventList;
import io.trinoretention.core.format.TestingValues;
import io.trinoretention.core.io.ChecksummedBytes;
import io.trinoretention.core.oracle.Fuzzer;
import io.trinoretention.core.store.StoreSamples;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.refresh.ChunkRow;
import io.trinoretention.plugin.aggregation.EntryAggregation;
import io.trinoretention.plugin.aggregation.GroupedEntryAggregationState;
import io.trinoretention.plugin.aggregation.MergeCountersAggregation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.DoubleType.DOUBLE;
import static io.trino.spi.type.TimestampType.TIMESTAMP_MICROS;
import static io.trino.spi.type.TypeUtils.writeNativeValue;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

/**
 * Hidden functions are callable by anyone. For any arguments they must return or fail with a user error.
 */
@Timeout(value = 120, threadMode = SEPARATE_THREAD)
final class TestHiddenFunctionArguments
{
    private static final int ROUND_COUNT = Integer.getInteger("retention.fuzz-rounds", 600);
    private static final ConnectorSession SESSION = TestingConnectorSession.builder().setStart(StoreSamples.NOW.toInstant()).build();
    private static final long FIRST_DAY = StoreSamples.FIRST_DAY.toEpochDay();
    private static final List<byte[]> LEDGERS = StoreSamples.listLedgers();
    private static final List<byte[]> REQUESTS = StoreSamples.listRequests().stream().map(RefreshRequest::serialize).toList();
    private static final List<byte[]> VALUES = StoreSamples.listValues();
    private static final List<ChunkAnalysis> ANALYSES = StoreSamples.listChunkAnalyses();
    private static final List<byte[]> COUNTERS = StoreSamples.listChunkCounters();
    private static final AccumulatorStateFactory<MergeCountersAggregation.State> COUNTERS_STATE_FACTORY =
            StateCompiler.generateStateFactory(MergeCountersAggregation.State.class);
    private static final RowType SEGMENT_TYPE = RowType.anonymousRow(VARCHAR);
    private static final Map<String, List<String>> TEXTS_BY_PARAMETER = Map.of(
            "encoding", List.of("epoch_seconds", "epoch_micros", "yyyymmdd"),
            "wholeDaysIn", List.of("UTC", "+14:00"));
    private static final Map<String, Long> INTACT_STORE_COUNTS = Map.of("rowCount", 5L, "markedRowCount", 5L, "recordCount", 1L, "expectedRowCount", 4L);
    private static final List<String> TEXTS = List.of(
            "", "7", "null", "20240301", "2024030109", "2024/03/01/09", "2024-03-01 09:30:15.123+05:45", "-1709285415.5", "9".repeat(19), "+5881580-07-11");

    private final Fuzzer fuzzer = new Fuzzer(1, TestHiddenFunctionArguments::isUserError);

    @ParameterizedTest
    @MethodSource("io.trinoretention.plugin.scalar.HiddenFunctions#listScalarMethods")
    void testScalar(Method method)
            throws ReflectiveOperationException
    {
        int resultCount = 0;
        for (int round = 0; round < ROUND_COUNT; round++) {
            Object instance = Modifier.isStatic(method.getModifiers()) ? null : method.getDeclaringClass().getConstructor().newInstance();
            Object[] arguments = generateArguments(method);
            resultCount += fuzzer.tryCall(method.getName() + ", round " + round, () -> invokeMethod(method, instance, arguments)) ? 1 : 0;
        }
        fuzzer.assertNoFailures();
        assertThat(resultCount).as("calls that pass validation").isGreaterThan(0);
    }

    @Test
    void testEntryAggregation()
    {
        int resultCount = 0;
        for (int round = 0; round < ROUND_COUNT; round++) {
            resultCount += fuzzer.tryCall("round " + round, this::aggregateEntries) ? 1 : 0;
        }
        fuzzer.assertNoFailures();
        assertThat(resultCount).isBetween(1, ROUND_COUNT - 1);
    }

    @Test
    void testMergeCountersAggregation()
    {
        int resultCount = 0;
        for (int round = 0; round < ROUND_COUNT; round++) {
            resultCount += fuzzer.tryCall("round " + round, this::mergeCounters) ? 1 : 0;
        }
        fuzzer.assertNoFailures();
        assertThat(resultCount).isBetween(1, ROUND_COUNT - 1);
    }

    // Each merge with itself doubles the parts, until they are decoded and compacted
    private Slice mergeCounters()
    {
        MergeCountersAggregation.State state = COUNTERS_STATE_FACTORY.createSingleState();
        MergeCountersAggregation.input(state, generateBlob("counters"));
        for (int count = 0; count < 12; count++) {
            MergeCountersAggregation.combine(state, state);
        }
        return state.getCounters();
    }

    private Block aggregateEntries()
    {
        Type idType = fuzzer.selectElement(List.of(BIGINT, VARCHAR, DOUBLE));
        Type timeType = fuzzer.selectElement(List.of(DATE, TIMESTAMP_MICROS, VARCHAR));
        Type amountType = fuzzer.selectElement(List.of(BIGINT, DOUBLE));
        GroupedEntryAggregationState partial = new GroupedEntryAggregationState();
        for (int row = 0; row < 2; row++) {
            Block[] fields = Stream.of(amountType, VARCHAR, VARBINARY, BOOLEAN, BOOLEAN).map(this::generateBlock).toArray(Block[]::new);
            ValueBlock ids = generateBlock(idType);
            ValueBlock times = generateBlock(timeType);
            RowBlock details = RowBlock.fromFieldBlocks(1, fields);
            EntryAggregation.input(idType, timeType, amountType, partial, ids, 0, times, 0, generateLong(), generateLong(), details, 0);
        }
        GroupedEntryAggregationState state = new GroupedEntryAggregationState();
        EntryAggregation.combine(state, partial);
        BlockBuilder output = new ArrayType(VARBINARY).createBlockBuilder(null, 1);
        EntryAggregation.output(state, output);
        return output.build();
    }

    private static boolean isUserError(Throwable error)
    {
        return error instanceof TrinoException exception && exception.getErrorCode().getType() == ErrorType.USER_ERROR;
    }

    private static Object invokeMethod(Method method, Object instance, Object[] arguments)
            throws ReflectiveOperationException
    {
        try {
            return method.invoke(instance, arguments);
        }
        catch (InvocationTargetException e) {
            Throwables.throwIfUnchecked(e.getCause());
            throw e;
        }
    }

    private Object[] generateArguments(Method method)
    {
        boolean takesObject = Arrays.asList(method.getParameterTypes()).contains(Object.class);
        Type timeType = takesObject ? VARCHAR : fuzzer.selectElement(List.of(DATE, TIMESTAMP_MICROS, BIGINT));
        return Arrays.stream(method.getParameters()).map(parameter -> generateArgument(parameter, timeType)).toArray();
    }

    private Object generateArgument(Parameter parameter, Type timeType)
    {
        if (parameter.isAnnotationPresent(TypeParameter.class)) {
            return parameter.getName().equals("segmentType") ? SEGMENT_TYPE : timeType;
        }
        if (!parameter.isAnnotationPresent(SqlType.class)) {
            return SESSION;
        }
        if (parameter.isAnnotationPresent(SqlNullable.class) && fuzzer.nextInt(10) == 0) {
            return null;
        }
        return switch (parameter.getAnnotation(SqlType.class).value()) {
            case "T" -> generateValue(timeType);
            case "bigint" -> generateLong(parameter.getName());
            case "boolean" -> generateValue(BOOLEAN);
            case "date" -> generateValue(DATE);
            case "double" -> generateValue(DOUBLE);
            case "varchar" -> generateText(TEXTS_BY_PARAMETER.getOrDefault(parameter.getName(), TEXTS));
            case "varbinary" -> generateBlob(parameter.getName());
            case "array(bigint)" -> generateArray(BIGINT, this::generateLong);
            case "array(date)" -> generateArray(DATE, () -> generateValue(DATE));
            case "array(varbinary)" -> generateArray(VARBINARY, () -> generateBlob("activity"));
            case "array(row(S, varbinary, varbinary, varbinary))" -> generateParts(SEGMENT_TYPE, () -> new SqlRow(0, new Block[] {generateBlock(VARCHAR)}));
            case "array(row(boolean, varbinary, varbinary, varbinary))" -> generateParts(BOOLEAN, () -> true);
            case "array(row(varchar, varbinary, varbinary))" -> generateArray(RowType.anonymousRow(VARCHAR, VARBINARY, VARBINARY), this::generateEventListRow);
            case "array(array(bigint))" -> generateRows();
            default -> throw new IllegalArgumentException("Add a generator for the type of " + parameter);
        };
    }

    private Slice generateBlob(String parameterName)
    {
        byte[] blob = fuzzer.selectElement(switch (parameterName) {
            case "ledger" -> LEDGERS;
            case "request" -> REQUESTS;
            case "activity", "changes", "left", "right" -> VALUES;
            case "idList" -> Lists.transform(StoreSamples.listRows(ChunkRow.Ids.class), ChunkRow.Ids::list);
            case "days" -> Lists.transform(StoreSamples.listEventLists(), EventList::days);
            case "details" -> Lists.transform(StoreSamples.listEventLists(), EventList::details);
            case "keys" -> List.of(StoreSamples.createChunkKeys());
            case "summary" -> List.of(TestingValues.readGoldenFile("event-summary-1", "two-names"));
            case "spec" -> Lists.transform(ANALYSES, analysis -> SpecSerializer.serialize(analysis.spec()).toByteArray());
            case "analysis" -> Lists.transform(ANALYSES, ChunkAnalysis::serialize);
            case "counters" -> COUNTERS;
            default -> throw new IllegalArgumentException("Add valid samples for the parameter " + parameterName);
        });
        if (fuzzer.nextInt(5) < 2) {
            return Slices.wrappedBuffer(blob);
        }
        return Slices.wrappedBuffer(ChecksummedBytes.openVerified(blob).isPresent() ? fuzzer.mutateBlob(blob) : fuzzer.mutateBytes(blob));
    }

    private Block generateArray(Type elementType, Supplier<Object> elementGenerator)
    {
        List<Object> elements = new ArrayList<>();
        for (int remaining = fuzzer.nextInt(3); remaining > 0; remaining--) {
            elements.add(fuzzer.nextInt(10) == 0 ? null : elementGenerator.get());
        }
        return BlockValues.toArray(elementType, elements);
    }

    private SqlRow generateEventListRow()
    {
        return new SqlRow(0, new Block[] {
                generateBlock(VARCHAR),
                writeNativeValue(VARBINARY, generateBlob("days")),
                writeNativeValue(VARBINARY, generateBlob("details")),
        });
    }

    private Block generateParts(Type segmentType, Supplier<Object> segmentGenerator)
    {
        return generateArray(RowType.anonymousRow(segmentType, VARBINARY, VARBINARY, VARBINARY), () -> new SqlRow(0, new Block[] {
                writeNativeValue(segmentType, fuzzer.nextInt(10) == 0 ? null : segmentGenerator.get()),
                writeNativeValue(VARBINARY, fuzzer.nextInt(2) == 0 ? null : generateBlob("activity")),
                writeNativeValue(VARBINARY, fuzzer.nextInt(2) == 0 ? null : generateBlob("days")),
                writeNativeValue(VARBINARY, fuzzer.nextInt(2) == 0 ? null : generateBlob("details")),
        }));
    }

    // Each row starts with a partition id
    private Block generateRows()
    {
        int width = fuzzer.selectElement(List.of(1, 3, 4, 4));
        List<Block> rows = new ArrayList<>();
        for (int remaining = fuzzer.nextInt(5); remaining > 0; remaining--) {
            List<Long> row = new ArrayList<>();
            row.add(fuzzer.nextInt(5) == 0 ? fuzzer.nextBoundaryNumber() : 2 * FIRST_DAY + fuzzer.nextInt(2 * StoreSamples.DAY_COUNT));
            while (row.size() < width) {
                row.add(fuzzer.nextInt(50) == 0 ? null : generateLong());
            }
            rows.add(fuzzer.nextInt(30) == 0 ? null : BlockValues.toArray(BIGINT, row));
        }
        return BlockValues.toArray(new ArrayType(BIGINT), rows);
    }

    private ValueBlock generateBlock(Type type)
    {
        return writeNativeValue(type, fuzzer.nextInt(5) == 0 ? null : generateValue(type)).getUnderlyingValueBlock();
    }

    private Object generateValue(Type type)
    {
        if (type.equals(BOOLEAN)) {
            return fuzzer.nextInt(2) == 0;
        }
        if (type.equals(DOUBLE)) {
            return fuzzer.selectElement(List.of((double) generateLong(), generateLong() / 3.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MAX_VALUE));
        }
        if (type.equals(DATE)) {
            return (long) (int) generateLong();
        }
        return type.getJavaType() == Slice.class ? generateText(TEXTS) : generateLong();
    }

    private long generateLong(String parameterName)
    {
        return INTACT_STORE_COUNTS.containsKey(parameterName) && fuzzer.nextInt(4) > 0 ? INTACT_STORE_COUNTS.get(parameterName) : generateLong();
    }

    private long generateLong()
    {
        return fuzzer.nextInt(2) == 0 ? fuzzer.nextBoundaryNumber() : fuzzer.selectElement(List.of(3L, 5L, 2024L, FIRST_DAY, 20240301L, 1709285415L));
    }

    private Slice generateText(List<String> samples)
    {
        byte[] text = fuzzer.selectElement(samples).getBytes(UTF_8);
        return Slices.wrappedBuffer(fuzzer.nextInt(2) == 0 ? text : fuzzer.mutateBytes(text));
    }
}
