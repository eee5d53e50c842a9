package io.trinoretention.core.analysis.retention;

import com.google.common.collect.Comparators;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.collection.MutableDecimal128;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.scan.EventRoles;
import io.trinoretention.core.scan.EventSelection;
import io.trinoretention.core.scan.SegmentValuePolicy;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.Alignment;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.core.time.ObservationBounds;
import io.trinoretention.core.time.WeekStart;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static io.trinoretention.core.analysis.CommonParameters.AMOUNT;
import static io.trinoretention.core.analysis.CommonParameters.AS_OF;
import static io.trinoretention.core.analysis.CommonParameters.RETURN_EVENTS;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_BY;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_VALUE;
import static io.trinoretention.core.analysis.CommonParameters.SINCE;
import static io.trinoretention.core.analysis.CommonParameters.START_EVENTS;
import static io.trinoretention.core.analysis.CommonParameters.WEEK_START;
import static io.trinoretention.core.analysis.CommonParameters.WHOLE_DAYS_IN;
import static java.util.Comparator.naturalOrder;

/**
 * The arguments of {@code retention}.
 *
 * @param brackets the first offset of each range except the one that starts at zero; empty for one row per offset
 */
public record RetentionSpec(
        Granularity granularity,
        int maxOffset,
        CohortType cohorts,
        CutoffPolicy cutoffPolicy,
        Optional<LocalDate> since,
        List<String> segmentColumns,
        SegmentValuePolicy segmentValue,
        RetentionMode mode,
        WeekStart weekStart,
        Granularity cohortGranularity,
        Alignment alignment,
        List<Integer> brackets,
        Optional<String> amountColumn,
        Optional<BigDecimal> minAmount,
        EventRoles eventRoles,
        Optional<Behavior> behavior)
        implements AnalysisSpec.Mergeable
{
    public static final int MAX_OFFSET_LIMIT = 10_000;

    public static final Parameter<Granularity> GRANULARITY = Parameter.ofEnum("granularity", Granularity.class).asRequired();
    public static final Parameter<Integer> MAX_OFFSET = Parameter.ofInteger("max_offset", 0, MAX_OFFSET_LIMIT).asRequired();
    public static final Parameter<CohortType> COHORTS = Parameter.ofEnum("cohorts", CohortType.class).withDefault(CohortType.FIRST_TIME);
    public static final Parameter<RetentionMode> MODE = Parameter.ofEnum("mode", RetentionMode.class).withDefault(RetentionMode.ON);
    public static final Parameter<Granularity> COHORT_GRANULARITY = Parameter.ofEnum("cohort_granularity", Granularity.class);
    public static final Parameter<Alignment> ALIGNMENT = Parameter.ofEnum("alignment", Alignment.class).withDefault(Alignment.CALENDAR);
    public static final Parameter<List<Integer>> BRACKETS = createBracketsParameter(MAX_OFFSET_LIMIT);
    public static final Parameter<BigDecimal> MIN_AMOUNT = Parameter.ofNumber("min_amount");

    public static final AnalysisType<RetentionSpec> TYPE = new AnalysisType<>(
            "retention",
            "Of the users who arrived in each period, how many came back N periods later",
            AnalysisType.Visibility.PUBLIC,
            List.of(
                    GRANULARITY,
                    MAX_OFFSET,
                    COHORTS,
                    AS_OF,
                    SEGMENT_BY,
                    SEGMENT_VALUE,
                    MODE,
                    WEEK_START,
                    COHORT_GRANULARITY,
                    ALIGNMENT,
                    BRACKETS,
                    SINCE,
                    AMOUNT,
                    MIN_AMOUNT,
                    WHOLE_DAYS_IN,
                    START_EVENTS,
                    RETURN_EVENTS,
                    Behavior.EVENT,
                    Behavior.DAYS,
                    Behavior.COUNT),
            RetentionSpec.class,
            RetentionSpec::fromArguments);

    private static final List<ResultColumn> COUNT_COLUMNS = List.of(
            new ResultColumn("cohort_size", ResultColumn.Type.BIGINT, "The members of this cohort and segment")
                    .withCompleteVariant("cohort_size, or NULL if this offset is not over"),
            new ResultColumn("retained", ResultColumn.Type.BIGINT, "Those of them who are retained at this offset")
                    .withCompleteVariant("retained, or NULL if this offset is not over. The overall rate is its sum over that of complete_cohort_size"),
            new ResultColumn("retention_rate", ResultColumn.Type.DOUBLE, "retained / cohort_size, from 0 to 1"),
            new ResultColumn("is_complete", ResultColumn.Type.BOOLEAN, "Whether this offset is over for every member"));

    private static final List<ResultColumn> AMOUNT_COLUMNS = List.of(
            new ResultColumn("amount", ResultColumn.Type.AMOUNT, "The sum of the members' amounts at this offset"),
            new ResultColumn("cumulative_amount", ResultColumn.Type.AMOUNT, "The same from offset 0 through this one"),
            new ResultColumn("initial_amount", ResultColumn.Type.AMOUNT, "The amount at offset 0"),
            new ResultColumn("kept_amount", ResultColumn.Type.AMOUNT, "The sum of the smaller of each member's amounts here and at offset 0"),
            new ResultColumn("lifetime_value", ResultColumn.Type.DOUBLE, "cumulative_amount / cohort_size"),
            new ResultColumn("net_retention_rate", ResultColumn.Type.DOUBLE, "amount / initial_amount, or NULL unless that is positive"),
            new ResultColumn("gross_retention_rate", ResultColumn.Type.DOUBLE, "kept_amount / initial_amount, or NULL unless that is positive"));

    public RetentionSpec
    {
        segmentColumns = List.copyOf(segmentColumns);
        brackets = List.copyOf(brackets);
        if (cohortGranularity.compareTo(granularity) < 0) {
            throw invalidArgument("cohort_granularity must be granularity (%s) or a longer period, but is %s"
                    .formatted(SqlText.quoteValue(granularity), SqlText.quoteValue(cohortGranularity)));
        }
        if (!brackets.isEmpty() && mode != RetentionMode.ON) {
            throw invalidArgument("brackets need mode => 'on', but mode is %s. Leave out one of the two".formatted(SqlText.quoteValue(mode)));
        }
        if (granularity == Granularity.HOUR && alignment == Alignment.ELAPSED_DAYS) {
            throw invalidArgument("granularity => 'hour' needs the alignment 'calendar' or 'elapsed_time', but alignment is 'elapsed_days'");
        }
        if (granularity == Granularity.HOUR && behavior.isPresent()) {
            throw invalidArgument("behavior_event counts whole days, and cannot be combined with granularity => 'hour'. Choose 'day' or a longer period");
        }
        if (minAmount.isPresent() && amountColumn.isEmpty()) {
            throw invalidArgument("min_amount needs amount, as in amount => DESCRIPTOR(revenue). " +
                    "To count return events, add the column if(is_return, 1) AS events, and name that");
        }
        // rejects a value that overflows decimal(38,6)
        minAmount.ifPresent(new MutableDecimal128()::setDecimal);
    }

    private static RetentionSpec fromArguments(AnalysisArguments arguments)
    {
        Granularity granularity = arguments.get(GRANULARITY);
        int maxOffset = arguments.get(MAX_OFFSET);
        return new RetentionSpec(
                granularity,
                maxOffset,
                arguments.get(COHORTS),
                CommonParameters.readCutoffPolicy(arguments, granularity.getUnit()),
                arguments.find(SINCE),
                arguments.getList(SEGMENT_BY),
                arguments.get(SEGMENT_VALUE),
                arguments.get(MODE),
                arguments.get(WEEK_START),
                arguments.find(COHORT_GRANULARITY).orElse(granularity),
                arguments.get(ALIGNMENT),
                arguments.getList(createBracketsParameter(maxOffset)),
                arguments.find(AMOUNT),
                arguments.find(MIN_AMOUNT),
                CommonParameters.readEventRoles(arguments),
                Behavior.fromArguments(arguments));
    }

    @Override
    public AnalysisArguments toArguments()
    {
        return CommonParameters.toArguments(cutoffPolicy, eventRoles)
                .with(GRANULARITY, granularity)
                .with(MAX_OFFSET, maxOffset)
                .with(COHORTS, cohorts)
                .withOptional(SINCE, since)
                .withList(SEGMENT_BY, segmentColumns)
                .with(SEGMENT_VALUE, segmentValue)
                .with(MODE, mode)
                .with(WEEK_START, weekStart)
                .with(COHORT_GRANULARITY, cohortGranularity)
                .with(ALIGNMENT, alignment)
                .withList(BRACKETS, brackets)
                .withOptional(AMOUNT, amountColumn)
                .withOptional(MIN_AMOUNT, minAmount)
                .withOptional(Behavior.EVENT, behavior.map(Behavior::eventName))
                .withOptional(Behavior.DAYS, behavior.map(Behavior::dayCount))
                .withOptional(Behavior.COUNT, behavior.map(Behavior::minCount));
    }

    @Override
    public AnalysisType<RetentionSpec> getType()
    {
        return TYPE;
    }

    @Override
    public EventSelection getEventSelection()
    {
        return new EventSelection(eventRoles, behavior.map(Behavior::eventName), false);
    }

    @Override
    public BucketUnit getBucketUnit()
    {
        return alignment.getUnit(granularity);
    }

    @Override
    public List<ResultColumn> getResultColumns()
    {
        List<ResultColumn> columns = new ArrayList<>();
        columns.add(getCohortColumn());
        if (behavior.isPresent()) {
            columns.add(Behavior.COLUMN);
        }
        columns.add(new ResultColumn("period_offset", ResultColumn.Type.INTEGER, "How many periods after the cohort's this row is"));
        if (!brackets.isEmpty()) {
            columns.add(new ResultColumn("period_offset_end", ResultColumn.Type.INTEGER, "The last offset of this row's range"));
        }
        columns.addAll(COUNT_COLUMNS);
        if (hasAmounts()) {
            columns.addAll(AMOUNT_COLUMNS);
        }
        return List.copyOf(columns);
    }

    public ResultColumn getCohortColumn()
    {
        ResultColumn.Type type = cohortGranularity == Granularity.HOUR ? ResultColumn.Type.TIMESTAMP : ResultColumn.Type.DATE;
        return new ResultColumn("cohort", type, "The start of the period in which the members arrived");
    }

    @Override
    public AnalysisAccumulator.Mergeable createAccumulator(ObservationBounds bounds, ExecutionLimits limits)
    {
        return new RetentionAccumulator(this, bounds, new MemberGroups(behavior, bounds, false), limits);
    }

    @Override
    public AnalysisAccumulator.Mergeable createPartialAccumulator(ObservationBounds shardBounds, ExecutionLimits limits)
    {
        // with a behavior, a shard can have more groups than the result, to which the cell limit applies
        ExecutionLimits shardLimits = behavior.isPresent() ? limits.withoutCellLimit() : limits;
        return new RetentionAccumulator(this, shardBounds, new MemberGroups(behavior, shardBounds, true), shardLimits);
    }

    private static Parameter<List<Integer>> createBracketsParameter(int maxOffset)
    {
        return Parameter.ofIntegers(
                "brackets",
                "rising offsets from 1 to max_offset (%s), such as ARRAY[1, 4, 8]".formatted(maxOffset),
                offsets -> Comparators.isInStrictOrder(offsets, naturalOrder()) && offsets.stream().allMatch(offset -> offset >= 1 && offset <= maxOffset));
    }
}
