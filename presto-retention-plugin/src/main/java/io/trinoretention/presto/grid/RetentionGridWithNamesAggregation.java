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
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.retention.RetentionSpec;

@AggregationFunction(value = "retention_grid", decomposable = false)
@Description("The rows of retention() as an array, with event names, a segment and options")
public final class RetentionGridWithNamesAggregation
{
    private static final String RESULT_TYPE = "array(row(cohort date, cohort_hour integer, segment S, did_behavior boolean, period_offset integer, " +
            "period_offset_end integer, cohort_size bigint, retained bigint, retention_rate double, is_complete boolean, " +
            "amount decimal(38,6), cumulative_amount decimal(38,6), initial_amount decimal(38,6), kept_amount decimal(38,6), " +
            "lifetime_value double, net_retention_rate double, gross_retention_rate double))";
    private static final CellLayout LAYOUT = CellLayout.RETENTION_WITH_NAMES.checkSignature(RESULT_TYPE);

    private RetentionGridWithNamesAggregation() {}

    @InputFunction
    @TypeParameter("S")
    public static void input(
            @TypeParameter("S") Type segmentType,
            @AggregationState GridState state,
            @BlockPosition @SqlType("array(varbinary)") Block values,
            @BlockPosition @SqlType("array(varchar)") Block eventNames,
            @BlockPosition @SqlType("S") Block segments,
            @BlockPosition @SqlType(StandardTypes.VARCHAR) Block granularity,
            @BlockPosition @SqlType(StandardTypes.BIGINT) Block maxOffset,
            @BlockPosition @SqlType("map(varchar,varchar)") Block options,
            @BlockIndex int position)
    {
        AnalysisArguments arguments = GridArguments.readRetentionArguments(granularity, maxOffset, position);
        arguments = GridArguments.addOptions(arguments, RetentionSpec.TYPE, options, position);
        // the long form always has the amount fields
        arguments = arguments.with(CommonParameters.AMOUNT, "amounts");
        state.unwrap().addNamedValues(RetentionSpec.TYPE, arguments, values, eventNames, segmentType, segments, position);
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
