package io.trinoretention.plugin.tablefunction;

import io.airlift.slice.Slice;
import io.trino.spi.block.Block;
import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.Type;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.execution.MemoryAdvice;
import io.trinoretention.core.format.IdKind;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.core.store.refresh.RefreshSettings;
import io.trinoretention.plugin.storeschema.StoreSchema;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.analysis.CommonParameters.RETURN_EVENTS;
import static io.trinoretention.core.analysis.CommonParameters.START_EVENTS;

/**
 * The first stage of a refresh, for one shard. It reads {@link StoreSchema#SHARD_INPUT}, and writes {@link StoreSchema#SHARD_OUTPUT}.
 */
public final class RefreshShardFunction
        extends AbstractSourceFunction
{
    public static final String NAME = "internal_refresh_shard";

    private static final String MAX_OFFSETS = "MAX_OFFSETS";
    private static final String ID_KIND = "ID_KIND";
    private static final String HAS_ROLES = "HAS_ROLES";
    private static final String HAS_EVENT_NAMES = "HAS_EVENT_NAMES";
    private static final String KEEPS_IDS = "KEEPS_IDS";
    private static final int MAX_OFFSET_COUNT = 3;

    public RefreshShardFunction()
    {
        super(NAME,
                "Serves the views that write the store of a declared source. Not for direct use",
                Stream.concat(StoredViews.OPTIONS.stream(), Stream.of(CommonParameters.SEGMENT_BY, START_EVENTS, RETURN_EVENTS)).toList(),
                createArgument(MAX_OFFSETS, new ArrayType(BIGINT)),
                createArgument(ID_KIND, VARCHAR),
                createArgument(HAS_ROLES, BOOLEAN),
                createArgument(HAS_EVENT_NAMES, BOOLEAN),
                createArgument(KEEPS_IDS, BOOLEAN));
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        StoreSchema.SHARD_INPUT.columns().forEach(column -> analyzer.requireChannel(column.name(), column.type()));
        List<Integer> segmentChannels = analyzer.requireSegmentChannels();
        if (!(analyzer.getScalarValue(MAX_OFFSETS) instanceof Block offsets) || offsets.getPositionCount() != MAX_OFFSET_COUNT) {
            throw invalidArgument("max_offsets must be the last day, week and month");
        }
        List<Long> maxOffsets = IntStream.range(0, MAX_OFFSET_COUNT).mapToObj(position -> BIGINT.getLong(offsets, position)).toList();
        List<AnalysisSpecHandle> specs = StoredViews.createSpecs(analyzer.readArguments(), maxOffsets).stream()
                .map(AnalysisSpecHandle::new)
                .toList();
        RefreshSettings settings = new RefreshSettings(
                SqlText.parseEnum(IdKind.class, "id_kind", analyzer.getScalarValue(ID_KIND) instanceof Slice text ? text.toStringUtf8() : null),
                Objects.equals(analyzer.getScalarValue(HAS_ROLES), true),
                Objects.equals(analyzer.getScalarValue(HAS_EVENT_NAMES), true),
                Objects.equals(analyzer.getScalarValue(KEEPS_IDS), true),
                CommonParameters.readEventRoles(analyzer.readArguments()));

        List<RowType.Field> resultFields = new ArrayList<>(StoreSchema.SHARD_OUTPUT.toFields());
        resultFields.addAll(analyzer.getFields(segmentChannels));
        return analyzer.buildAnalysis(resultFields, types -> new Handle(specs, settings, analyzer.getInputTypes(), segmentChannels, types));
    }

    private static ScalarArgumentSpecification createArgument(String name, Type type)
    {
        return ScalarArgumentSpecification.builder().name(name).type(type).build();
    }

    public record Handle(List<AnalysisSpecHandle> specs, RefreshSettings settings, List<Type> inputTypes, List<Integer> segmentChannels, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public MemoryAdvice getMemoryAdvice()
        {
            return MemoryAdvice.REFRESH;
        }

        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            return new RefreshShardTask(this, context);
        }
    }
}
