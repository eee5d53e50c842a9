package io.trinoretention.presto.grid;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.spi.function.AggregationFunction;
import com.facebook.presto.spi.function.AggregationState;
import com.facebook.presto.spi.function.BlockIndex;
import com.facebook.presto.spi.function.BlockPosition;
import com.facebook.presto.spi.function.CombineFunction;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.InputFunction;
import com.facebook.presto.spi.function.OutputFunction;
import com.facebook.presto.spi.function.SqlType;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.retention.RetentionSpec;

@AggregationFunction(value = "retention_grid", decomposable = false)
@Description("The rows of retention() as an array")
public final class RetentionGridAggregation
{
    private static final String RESULT_TYPE = "array(row(cohort date, period_offset integer, " +
            "cohort_size bigint, retained bigint, retention_rate double, is_complete boolean))";
    private static final CellLayout LAYOUT = CellLayout.RETENTION.checkSignature(RESULT_TYPE);

    private RetentionGridAggregation() {}

    @InputFunction

    public static void input(
            @AggregationState GridState state,
            @BlockPosition @SqlType(StandardTypes.VARBINARY) Block activity,
            @BlockPosition @SqlType(StandardTypes.VARCHAR) Block granularity,
            @BlockPosition @SqlType(StandardTypes.BIGINT) Block maxOffset,
            @BlockIndex int position)
    {
        AnalysisArguments arguments = GridArguments.readRetentionArguments(granularity, maxOffset, position);
        state.unwrap().addActivity(RetentionSpec.TYPE, arguments, activity, position);
    }

    @CombineFunction
    public static void combine(@AggregationState GridState state, @AggregationState GridState other)
    {
        state.unwrap().throwSerializationUnsupported();
    }

    @OutputFunction(RESULT_TYPE)
    public static void output(@AggregationState GridState state, BlockBuilder out)
    {
        state.unwrap().output(LAYOUT, out);
    }
}
