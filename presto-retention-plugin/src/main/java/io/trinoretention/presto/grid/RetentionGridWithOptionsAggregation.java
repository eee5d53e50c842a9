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
import io.trinoretention.core.analysis.retention.RetentionSpec;

@AggregationFunction(value = "retention_grid", decomposable = false)
@Description("The rows of retention() as an array, with roles, a segment and options")
public final class RetentionGridWithOptionsAggregation
{
    private static final String CELL = "row(cohort date, cohort_hour integer, segment S, period_offset integer, period_offset_end integer, " +
            "cohort_size bigint, retained bigint, retention_rate double, is_complete boolean, " +
            "amount decimal(38,6), cumulative_amount decimal(38,6), initial_amount decimal(38,6), kept_amount decimal(38,6), " +
            "lifetime_value double, net_retention_rate double, gross_retention_rate double)";

    private RetentionGridWithOptionsAggregation() {}

    @InputFunction
    @TypeParameter("S")
    public static void input(
            @TypeParameter("S") Type segmentType,
            @AggregationState GridState state,
            @BlockPosition @SqlType("array(varbinary)") Block values,
            @BlockPosition @SqlType("S") Block segments,
            @BlockPosition @SqlType(StandardTypes.VARCHAR) Block granularity,
            @BlockPosition @SqlType(StandardTypes.BIGINT) Block maxOffset,
            @BlockPosition @SqlType("map(varchar,varchar)") Block options,
            @BlockIndex int position)
    {
        AnalysisArguments arguments = GroupedGridState.readArguments(RetentionSpec.TYPE, granularity, maxOffset, options, position);
        state.unwrap().add(arguments, values, segmentType, segments, position);
    }

    @CombineFunction
    public static void combine(@AggregationState GridState state, @AggregationState GridState other)
    {
        state.unwrap().throwSerializationUnsupported();
    }

    @OutputFunction("array(" + CELL + ")")
    public static void output(@AggregationState GridState state, BlockBuilder out)
    {
        state.unwrap().output(CELL, out);
    }
}
