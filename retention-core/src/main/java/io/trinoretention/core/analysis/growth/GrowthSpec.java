package io.trinoretention.core.analysis.growth;

import io.trinoretention.core.SqlText;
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
import io.trinoretention.core.time.Granularity;
import io.trinoretention.core.time.ObservationBounds;
import io.trinoretention.core.time.WeekStart;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

import static io.trinoretention.core.analysis.CommonParameters.AMOUNT;
import static io.trinoretention.core.analysis.CommonParameters.AS_OF;
import static io.trinoretention.core.analysis.CommonParameters.RETURN_EVENTS;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_BY;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_VALUE;
import static io.trinoretention.core.analysis.CommonParameters.SINCE;
import static io.trinoretention.core.analysis.CommonParameters.START_EVENTS;
import static io.trinoretention.core.analysis.CommonParameters.WEEK_START;
import static io.trinoretention.core.analysis.CommonParameters.WHOLE_DAYS_IN;

/**
 * The arguments of {@code growth}.
 *
 * @param windows the lengths, in periods, of the trailing windows in which active users are also counted
 */
public record GrowthSpec(
        Granularity granularity,
        CutoffPolicy cutoffPolicy,
        Optional<LocalDate> since,
        List<String> segmentColumns,
        SegmentValuePolicy segmentValue,
        WeekStart weekStart,
        List<Integer> windows,
        Optional<String> amountColumn,
        EventRoles eventRoles)
        implements AnalysisSpec.Mergeable
{
    private static final int MAX_WINDOW_LENGTH = 10_000;
    private static final int MAX_WINDOW_COUNT = 32;

    public static final Parameter<Granularity> GRANULARITY = Parameter.ofEnum("granularity", EnumSet.range(Granularity.DAY, Granularity.YEAR)).asRequired();
    public static final Parameter<List<Integer>> WINDOWS = Parameter.ofIntegers(
            "windows",
            "up to %s different numbers of periods from 1 to %s, such as ARRAY[7, 28]".formatted(MAX_WINDOW_COUNT, SqlText.formatNumber(MAX_WINDOW_LENGTH)),
            GrowthSpec::areValidWindows);

    public static final AnalysisType<GrowthSpec> TYPE = new AnalysisType<>(
            "growth",
            "Active, new, retained, resurrected and churned users in each period, and the revenue bridge",
            AnalysisType.Visibility.PUBLIC,
            List.of(GRANULARITY, AS_OF, SINCE, SEGMENT_BY, SEGMENT_VALUE, WEEK_START, WINDOWS, WHOLE_DAYS_IN, AMOUNT, START_EVENTS, RETURN_EVENTS),
            GrowthSpec.class,
            GrowthSpec::fromArguments);

    static final ResultColumn PERIOD_COLUMN = new ResultColumn("period", ResultColumn.Type.DATE, "The first day of the period");
    static final ResultColumn IS_COMPLETE_COLUMN = new ResultColumn("is_complete", ResultColumn.Type.BOOLEAN, "Whether the period is over");

    private static final List<ResultColumn> COLUMNS = List.of(
            PERIOD_COLUMN,
            createCountColumn("active_users", "Users with a start or return event in the period: new, retained and resurrected together"),
            createCountColumn("new_users", "Active for the first time, with a start event"),
            createCountColumn("retained_users", "Active in the period before, too"),
            createCountColumn("resurrected_users", "All other active users"),
            createCountColumn("churned_users", "Active in the period before, and not in this one"),
            createCountColumn("total_users", "Active in this or any earlier period"),
            IS_COMPLETE_COLUMN);

    public GrowthSpec
    {
        segmentColumns = List.copyOf(segmentColumns);
        windows = List.copyOf(windows);
    }

    private static GrowthSpec fromArguments(AnalysisArguments arguments)
    {
        return new GrowthSpec(
                arguments.get(GRANULARITY),
                CommonParameters.readCutoffPolicy(arguments, BucketUnit.DAY),
                arguments.find(SINCE),
                arguments.getList(SEGMENT_BY),
                arguments.get(SEGMENT_VALUE),
                arguments.get(WEEK_START),
                arguments.getList(WINDOWS),
                arguments.find(AMOUNT),
                CommonParameters.readEventRoles(arguments));
    }

    @Override
    public AnalysisArguments toArguments()
    {
        return CommonParameters.toArguments(cutoffPolicy, eventRoles)
                .with(GRANULARITY, granularity)
                .withOptional(SINCE, since)
                .withList(SEGMENT_BY, segmentColumns)
                .with(SEGMENT_VALUE, segmentValue)
                .with(WEEK_START, weekStart)
                .withList(WINDOWS, windows)
                .withOptional(AMOUNT, amountColumn);
    }

    @Override
    public AnalysisType<GrowthSpec> getType()
    {
        return TYPE;
    }

    @Override
    public EventSelection getEventSelection()
    {
        return new EventSelection(eventRoles, Optional.empty(), false);
    }

    @Override
    public BucketUnit getBucketUnit()
    {
        return BucketUnit.DAY;
    }

    @Override
    public List<ResultColumn> getResultColumns()
    {
        List<ResultColumn> columns = new ArrayList<>(COLUMNS);
        if (hasAmounts()) {
            columns.addAll(RevenueBridge.BRIDGE_COLUMNS);
        }
        for (int length : windows) {
            columns.add(createCountColumn("active_users_" + length, "Active in the %s periods that end with this one".formatted(length)));
        }
        return List.copyOf(columns);
    }

    @Override
    public AnalysisAccumulator.Mergeable createAccumulator(ObservationBounds bounds, ExecutionLimits limits)
    {
        return new GrowthAccumulator(this, hasAmounts() ? GrowthColumns.USERS_AND_BRIDGE : GrowthColumns.USERS, bounds, limits);
    }

    private static boolean areValidWindows(List<Long> lengths)
    {
        return lengths.size() <= MAX_WINDOW_COUNT &&
                Set.copyOf(lengths).size() == lengths.size() &&
                lengths.stream().allMatch(length -> length >= 1 && length <= MAX_WINDOW_LENGTH);
    }

    private static ResultColumn createCountColumn(String name, String comment)
    {
        return new ResultColumn(name, ResultColumn.Type.BIGINT, comment);
    }
}
