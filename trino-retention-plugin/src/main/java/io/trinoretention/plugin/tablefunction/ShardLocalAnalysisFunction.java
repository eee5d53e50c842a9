package io.trinoretention.plugin.tablefunction;

import io.trino.spi.function.table.ScalarArgumentSpecification;
import io.trino.spi.function.table.TableFunctionAnalysis;
import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisExecution;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.schema.SourceColumn;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Objects.requireNonNullElse;

/**
 * Runs an analysis on each shard separately, as {@code members_by_shard} does. No merge follows that could detect overlapping
 * partitions, so each partition verifies that it contains only the users of its shard.
 */
public final class ShardLocalAnalysisFunction
        extends AbstractSourceFunction
{
    private static final String SHARD_COLUMN = "shard";
    private static final String SHARD_COUNT_ARGUMENT = "SHARDS";
    // No user has this shard, so the verification rejects a NULL shard
    private static final long NULL_SHARD = -1;

    private final AnalysisType<?> type;

    ShardLocalAnalysisFunction(AnalysisType<?> type)
    {
        super(type.name() + "_by_shard",
                "The rows of %s(), listed for each shard on its worker".formatted(type.name()),
                type.parameters(),
                ScalarArgumentSpecification.builder()
                        .name(SHARD_COUNT_ARGUMENT)
                        .type(BIGINT)
                        .defaultValue((long) UserKey.DEFAULT_SHARD_COUNT)
                        .build());
        this.type = type;
    }

    @Override
    TableFunctionAnalysis analyze(InvocationAnalyzer analyzer)
    {
        if (!analyzer.isPartitionedByOnly(SHARD_COLUMN)) {
            throw invalidArgument("%s needs PARTITION BY shard, and nothing else. Select retention_shard(user_id) AS shard".formatted(getName()));
        }
        AnalysisSpec.ShardLocal spec = (AnalysisSpec.ShardLocal) type.createSpec(analyzer.readArguments());
        long shardCountArgument = requireNonNullElse((Long) analyzer.getScalarValue(SHARD_COUNT_ARGUMENT), (long) UserKey.DEFAULT_SHARD_COUNT);
        int shardCount = UserKey.checkShardCount(shardCountArgument);
        int shardChannel = analyzer.requireChannel(SHARD_COLUMN, BIGINT);
        AnalyzedInvocation invocation = analyzer.resolveInvocation(spec, OptionalInt.of(shardChannel));
        if (!invocation.layout().hasColumn(SourceColumn.NEWEST_DAYS)) {
            spec.checkIndependentOfOtherShards();
        }
        return analyzer.buildAnalysis(analyzer.getResultFields(invocation), resultTypes -> new Handle(invocation, shardCount, resultTypes));
    }

    public record Handle(AnalyzedInvocation invocation, int shardCount, List<Type> resultTypes)
            implements PartitionTask.Handle
    {
        @Override
        public PartitionTask createTask(PartitionTask.Context context)
        {
            return new ScanTask(invocation, context, (inputs, segments, shard) -> {
                inputs.forEach(input -> input.checkShard(shard.orElse(NULL_SHARD), shardCount));
                if (invocation.layout().hasColumn(SourceColumn.NEWEST_DAYS)) {
                    // that column gives each shard the last day of all shards
                    return AnalysisExecution.create(invocation.spec(), inputs, segments, context.now(), context.limits());
                }
                return AnalysisExecution.createForShard(invocation.spec(), Optional.empty(), inputs, segments, context.now(), context.limits());
            });
        }
    }
}
