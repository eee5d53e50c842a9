package io.trinoretention.presto.grid;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.AggregationFunction;
import com.facebook.presto.spi.function.AggregationState;
import com.facebook.presto.spi.function.BlockIndex;
import com.facebook.presto.spi.function.BlockPosition;
import com.facebook.presto.spi.function.CombineFunction;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.InputFunction;
import com.facebook.presto.spi.function.OutputFunction;
import com.facebook.presto.spi.function.SqlType;
import com.facebook.presto.spi.function.TypeParameter;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.growth.GrowthSpec;

@AggregationFunction(value = "growth_grid", decomposable = false)
@Description("The rows of growth() as an array, with roles, a segment and options")
public final class GrowthGridWithOptionsAggregation
{
    static final String RESULT_TYPE = "array(row(period date, segment S, active_users bigint, new_users bigint, retained_users bigint, " +
            "resurrected_users bigint, churned_users bigint, total_users bigint, is_complete boolean, active_users_in_windows array(bigint)))";
    private static final CellLayout LAYOUT = CellLayout.GROWTH_WITH_OPTIONS.checkSignature(RESULT_TYPE);

    private GrowthGridWithOptionsAggregation() {}

    @InputFunction
    @TypeParameter("S")
    public static void input(
            @TypeParameter("S") Type segmentType,
            @AggregationState GridState state,
            @BlockPosition @SqlType("array(varbinary)") Block values,
            @BlockPosition @SqlType("S") Block segments,
            @BlockPosition @SqlType(StandardTypes.VARCHAR) Block granularity,
            @BlockPosition @SqlType("map(varchar,varchar)") Block options,
            @BlockIndex int position)
    {
        AnalysisArguments arguments = GridArguments.readGrowthArguments(granularity, position);
        arguments = GridArguments.addOptions(arguments, GrowthSpec.TYPE, options, position);
        state.unwrap().addValues(GrowthSpec.TYPE, arguments, values, segmentType, segments, position);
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
