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
import io.trinoretention.core.analysis.growth.GrowthSpec;

@AggregationFunction(value = "growth_grid", decomposable = false)
@Description("The rows of growth() as an array")
public final class GrowthGridAggregation
{
    private static final String RESULT_TYPE = "array(row(period date, active_users bigint, new_users bigint, retained_users bigint, " +
            "resurrected_users bigint, churned_users bigint, total_users bigint, is_complete boolean))";
    private static final CellLayout LAYOUT = CellLayout.GROWTH.checkSignature(RESULT_TYPE);

    private GrowthGridAggregation() {}

    @InputFunction

    public static void input(
            @AggregationState GridState state,
            @BlockPosition @SqlType(StandardTypes.VARBINARY) Block activity,
            @BlockPosition @SqlType(StandardTypes.VARCHAR) Block granularity,
            @BlockIndex int position)
    {
        AnalysisArguments arguments = GridArguments.readGrowthArguments(granularity, position);
        state.unwrap().addActivity(GrowthSpec.TYPE, arguments, activity, position);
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
