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
import io.trinoretention.core.analysis.predictors.PredictorsSpec;

@AggregationFunction(value = "predictors_grid", decomposable = false)
@Description("The rows of predictors() as an array")
public final class PredictorsGridAggregation
{
    private static final String RESULT_TYPE = "array(row(event_name varchar, min_count integer, segment S, users_with bigint, retained_with bigint, " +
            "users_without bigint, retained_without bigint, lift double, correlation double, difference_low double, difference_high double))";
    private static final CellLayout LAYOUT = CellLayout.PREDICTORS.checkSignature(RESULT_TYPE);

    private PredictorsGridAggregation() {}

    @InputFunction
    @TypeParameter("S")
    public static void input(
            @TypeParameter("S") Type segmentType,
            @AggregationState GridState state,
            @BlockPosition @SqlType("array(varbinary)") Block values,
            @BlockPosition @SqlType("array(varchar)") Block eventNames,
            @BlockPosition @SqlType("S") Block segments,
            @BlockPosition @SqlType(StandardTypes.BIGINT) Block observationDays,
            @BlockPosition @SqlType(StandardTypes.BIGINT) Block outcomeStartDay,
            @BlockPosition @SqlType(StandardTypes.BIGINT) Block outcomeEndDay,
            @BlockPosition @SqlType("map(varchar,varchar)") Block options,
            @BlockIndex int position)
    {
        AnalysisArguments arguments = GridArguments.readPredictorsArguments(observationDays, outcomeStartDay, outcomeEndDay, position);
        arguments = GridArguments.addOptions(arguments, PredictorsSpec.TYPE, options, position);
        state.unwrap().addNamedValues(PredictorsSpec.TYPE, arguments, values, eventNames, segmentType, segments, position);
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
