package io.trinoretention.core.analysis.predictors;

import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.scan.EventSelection;
import io.trinoretention.core.scan.SegmentValuePolicy;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.ObservationBounds;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.analysis.CommonParameters.AS_OF;
import static io.trinoretention.core.analysis.CommonParameters.RETURN_EVENTS;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_BY;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_VALUE;
import static io.trinoretention.core.analysis.CommonParameters.SINCE;
import static io.trinoretention.core.analysis.CommonParameters.START_EVENTS;
import static io.trinoretention.core.analysis.CommonParameters.WHOLE_DAYS_IN;

/**
 * The arguments of {@code predictors}. Its days count from the day of a user's first start event, which is day 0.
 */
public record PredictorsSpec(
        int observationDays,
        int outcomeStartDay,
        int outcomeEndDay,
        EventRoles eventRoles,
        CutoffPolicy cutoffPolicy,
        Optional<LocalDate> since,
        List<String> segmentColumns,
        SegmentValuePolicy segmentValue)
        implements AnalysisSpec.Mergeable
{
    private static final int MAX_DAY = 10_000;

    public static final Parameter<Integer> OBSERVATION_DAYS = Parameter.ofInteger("observation_days", 1, MAX_DAY).asRequired();
    public static final Parameter<Integer> OUTCOME_START_DAY = Parameter.ofInteger("outcome_start_day", 1, MAX_DAY).asRequired();
    public static final Parameter<Integer> OUTCOME_END_DAY = Parameter.ofInteger("outcome_end_day", 1, MAX_DAY).asRequired();

    public static final AnalysisType<PredictorsSpec> TYPE = new AnalysisType<>(
            "predictors",
            "Which events in a user's first days go with coming back later",
            AnalysisType.Visibility.PUBLIC,
            List.of(OBSERVATION_DAYS, OUTCOME_START_DAY, OUTCOME_END_DAY, START_EVENTS, RETURN_EVENTS, SINCE, AS_OF, SEGMENT_BY, SEGMENT_VALUE, WHOLE_DAYS_IN),
            PredictorsSpec.class,
            PredictorsSpec::fromArguments);

    public static final List<ResultColumn> COLUMNS = List.of(
            new ResultColumn("event_name", ResultColumn.Type.TEXT, "The counted event. (any) counts all events, as a baseline"),
            new ResultColumn("min_count", ResultColumn.Type.INTEGER, "The number of such events that splits the users in two"),
            new ResultColumn("users_with", ResultColumn.Type.BIGINT, "Users with at least min_count such events in the observation"),
            new ResultColumn("retained_with", ResultColumn.Type.BIGINT, "Those of them who returned on an outcome day"),
            new ResultColumn("users_without", ResultColumn.Type.BIGINT, "All other users whose last outcome day is over"),
            new ResultColumn("retained_without", ResultColumn.Type.BIGINT, "Those of them who returned on an outcome day"),
            new ResultColumn("lift", ResultColumn.Type.DOUBLE, "The first group's retention rate over the second's, or NULL if that is undefined"),
            new ResultColumn("correlation", ResultColumn.Type.DOUBLE, "The phi coefficient, from -1 to 1, or NULL if it is undefined. It shows no cause"),
            new ResultColumn("difference_low", ResultColumn.Type.DOUBLE, "The low end of the 95% interval of the difference between the two rates"),
            new ResultColumn("difference_high", ResultColumn.Type.DOUBLE, "The high end of that interval"));

    public PredictorsSpec
    {
        segmentColumns = List.copyOf(segmentColumns);
        if (outcomeStartDay < observationDays) {
            throw invalidArgument(("outcome_start_day must be at least observation_days (%s), but is %s. " +
                    "Otherwise the two windows overlap, and an event predicts itself").formatted(observationDays, outcomeStartDay));
        }
        if (outcomeEndDay < outcomeStartDay) {
            throw invalidArgument("outcome_end_day must be at least outcome_start_day (%s), but is %s".formatted(outcomeStartDay, outcomeEndDay));
        }
    }

    private static PredictorsSpec fromArguments(AnalysisArguments arguments)
    {
        return new PredictorsSpec(
                arguments.get(OBSERVATION_DAYS),
                arguments.get(OUTCOME_START_DAY),
                arguments.get(OUTCOME_END_DAY),
                CommonParameters.readEventRoles(arguments),
                CommonParameters.readCutoffPolicy(arguments, BucketUnit.DAY),
                arguments.find(SINCE),
                arguments.getList(SEGMENT_BY),
                arguments.get(SEGMENT_VALUE));
    }

    @Override
    public AnalysisArguments toArguments()
    {
        return CommonParameters.toArguments(cutoffPolicy, eventRoles)
                .with(OBSERVATION_DAYS, observationDays)
                .with(OUTCOME_START_DAY, outcomeStartDay)
                .with(OUTCOME_END_DAY, outcomeEndDay)
                .withOptional(SINCE, since)
                .withList(SEGMENT_BY, segmentColumns)
                .with(SEGMENT_VALUE, segmentValue);
    }

    @Override
    public AnalysisType<PredictorsSpec> getType()
    {
        return TYPE;
    }

    @Override
    public Optional<String> amountColumn()
    {
        return Optional.empty();
    }

    @Override
    public EventSelection getEventSelection()
    {
        return new EventSelection(eventRoles, Optional.empty(), true);
    }

    @Override
    public BucketUnit getBucketUnit()
    {
        return BucketUnit.DAY;
    }

    @Override
    public List<ResultColumn> getResultColumns()
    {
        return COLUMNS;
    }

    @Override
    public int getSegmentColumnIndex()
    {
        return 2;
    }

    @Override
    public AnalysisAccumulator.Mergeable createAccumulator(ObservationBounds bounds, ExecutionLimits limits)
    {
        return new PredictorsAccumulator(this, new PredictorTable(bounds, false, limits));
    }

    @Override
    public AnalysisAccumulator.Mergeable createPartialAccumulator(ObservationBounds shardBounds, ExecutionLimits limits)
    {
        return new PredictorsAccumulator(this, new PredictorTable(shardBounds, true, limits));
    }
}
