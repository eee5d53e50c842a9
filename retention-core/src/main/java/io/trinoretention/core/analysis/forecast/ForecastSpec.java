package io.trinoretention.core.analysis.forecast;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.schema.ResultColumn;

import java.util.List;

import static java.util.Objects.requireNonNull;

/**
 * The arguments of {@code forecast}. Its source is a retention result and not users, so it is not an analysis of the scan.
 */
public record ForecastSpec(int horizon, SurvivalModel model)
{
    public static final String NAME = "forecast";

    public static final Parameter<Integer> HORIZON = Parameter.ofInteger("horizon", 0, RetentionSpec.MAX_OFFSET_LIMIT).asRequired();
    public static final Parameter<SurvivalModel> MODEL = Parameter.ofEnum("model", SurvivalModel.class).withDefault(SurvivalModel.BDW);
    public static final List<Parameter<?>> PARAMETERS = List.of(HORIZON, CommonParameters.SEGMENT_BY, MODEL);

    /**
     * The result columns that follow the segment columns.
     */
    public static final List<ResultColumn> COLUMNS = List.of(
            new ResultColumn("period_offset", ResultColumn.Type.INTEGER, "Periods since arriving"),
            createDoubleColumn("observed_rate", "The Kaplan-Meier estimate of the share that is still retained, or NULL beyond the data"),
            createDoubleColumn("forecast_rate", "The share that the model expects, or NULL if there is no fit"),
            createDoubleColumn("expected_periods", "The sum of forecast_rate from offset 0 through this one"),
            createDoubleColumn("alpha", "The first shape parameter of the beta distribution of churn probabilities"),
            createDoubleColumn("beta", "Its second shape parameter"),
            createDoubleColumn("c", "Above 1 if a member's churn probability rises with tenure, and below 1 if it falls"),
            createDoubleColumn("log_likelihood", "The log-likelihood of the fit"),
            createDoubleColumn("holdout_error", "The relative error at the last observed offset, of a fit without the last third of the offsets"));

    public ForecastSpec
    {
        requireNonNull(model, "model is null");
    }

    public static ForecastSpec fromArguments(AnalysisArguments arguments)
    {
        return new ForecastSpec(arguments.get(HORIZON), arguments.get(MODEL));
    }

    private static ResultColumn createDoubleColumn(String name, String comment)
    {
        return new ResultColumn(name, ResultColumn.Type.DOUBLE, comment);
    }
}
