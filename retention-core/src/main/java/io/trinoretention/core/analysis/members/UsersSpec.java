package io.trinoretention.core.analysis.members;

import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.scan.SegmentValuePolicy;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.ObservationBounds;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.analysis.CommonParameters.AMOUNT;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_BY;
import static io.trinoretention.core.analysis.CommonParameters.SEGMENT_VALUE;
import static java.util.Objects.requireNonNull;

/**
 * The arguments of the view {@code members} of a declared source, which has one row per user, with or without a start event.
 */
public record UsersSpec(List<String> segmentColumns, SegmentValuePolicy segmentValue, Optional<String> amountColumn)
        implements AnalysisSpec
{
    public static final AnalysisType<UsersSpec> TYPE = new AnalysisType<>(
            "users",
            "A row for each user of a declared source",
            AnalysisType.Visibility.INTERNAL,
            List.of(SEGMENT_BY, SEGMENT_VALUE, AMOUNT),
            UsersSpec.class,
            arguments -> new UsersSpec(arguments.getList(SEGMENT_BY), arguments.get(SEGMENT_VALUE), arguments.find(AMOUNT)));

    static final int RECENT_DAY_COUNT = 28;

    private static final List<ResultColumn> COLUMNS = List.of(
            MembersSpec.USER_KEY,
            new ResultColumn("start_day", ResultColumn.Type.DATE, "The day of the user's first start event, or NULL if they have none"),
            new ResultColumn("last_day", ResultColumn.Type.DATE, "The last day on which they were active"),
            new ResultColumn("active_days", ResultColumn.Type.BIGINT, "The number of days on which they were active"),
            new ResultColumn(
                    "active_days_" + RECENT_DAY_COUNT,
                    ResultColumn.Type.BIGINT,
                    "The same in the %s days that end on the last day of the data".formatted(RECENT_DAY_COUNT)));

    public UsersSpec
    {
        segmentColumns = List.copyOf(segmentColumns);
        requireNonNull(segmentValue, "segmentValue is null");
        requireNonNull(amountColumn, "amountColumn is null");
    }

    @Override
    public AnalysisArguments toArguments()
    {
        return AnalysisArguments.empty()
                .withList(SEGMENT_BY, segmentColumns)
                .with(SEGMENT_VALUE, segmentValue)
                .withOptional(AMOUNT, amountColumn);
    }

    @Override
    public AnalysisType<UsersSpec> getType()
    {
        return TYPE;
    }

    @Override
    public CutoffPolicy cutoffPolicy()
    {
        return new CutoffPolicy(BucketUnit.DAY, Optional.empty(), Optional.empty());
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
            columns.add(new ResultColumn("amount", ResultColumn.Type.AMOUNT, "The sum of their amounts"));
        }
        return List.copyOf(columns);
    }

    @Override
    public AnalysisAccumulator createAccumulator(ObservationBounds bounds, ExecutionLimits limits)
    {
        return new UsersAccumulator(this, bounds);
    }
}
