package io.trinoretention.core.analysis.members;

import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.retention.Behavior;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.scan.EventSelection;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.ObservationBounds;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;
import static java.util.Objects.requireNonNull;

/**
 * The arguments of {@code members}, which lists the users that {@code retention} counts with the same arguments.
 */
public record MembersSpec(RetentionSpec retention)
        implements AnalysisSpec.ShardLocal
{
    public static final AnalysisType<MembersSpec> TYPE = new AnalysisType<>(
            "members",
            "The users behind each cell of retention(): a row for each member of a cohort",
            AnalysisType.Visibility.PUBLIC,
            RetentionSpec.TYPE.parameters(),
            MembersSpec.class,
            arguments -> new MembersSpec(RetentionSpec.TYPE.createSpec(arguments)));

    static final ResultColumn USER_KEY = new ResultColumn("user_key", ResultColumn.Type.KEY, "retention_key of the user's id");

    public MembersSpec
    {
        requireNonNull(retention, "retention is null");
    }

    /**
     * Returns true if a member's row can change with the last day of the data.
     */
    public boolean dependsOnLastDay()
    {
        return hasAmounts() || retention.mode().isOpenEnded() || retention.behavior().isPresent();
    }

    @Override
    public void checkIndependentOfOtherShards()
    {
        if (dependsOnLastDay() && cutoffPolicy().asOf().isEmpty()) {
            throw invalidArgument("members_by_shard needs as_of with amount, behavior_event, 'on_or_before' or 'returned_by', " +
                    "since one shard cannot know the last day. Give the day of your newest event");
        }
    }

    @Override
    public AnalysisArguments toArguments()
    {
        return retention.toArguments();
    }

    @Override
    public AnalysisType<MembersSpec> getType()
    {
        return TYPE;
    }

    @Override
    public CutoffPolicy cutoffPolicy()
    {
        return retention.cutoffPolicy();
    }

    @Override
    public List<String> segmentColumns()
    {
        return retention.segmentColumns();
    }

    @Override
    public Optional<String> amountColumn()
    {
        return retention.amountColumn();
    }

    @Override
    public EventSelection getEventSelection()
    {
        return retention.getEventSelection();
    }

    @Override
    public BucketUnit getBucketUnit()
    {
        return retention.getBucketUnit();
    }

    @Override
    public List<ResultColumn> getResultColumns()
    {
        List<ResultColumn> columns = new ArrayList<>();
        columns.add(USER_KEY);
        columns.add(retention.getCohortColumn());
        if (retention.behavior().isPresent()) {
            columns.add(Behavior.COLUMN);
        }
        columns.add(new ResultColumn("start_day", ResultColumn.Type.DATE, "The day on which the member joined the cohort"));
        columns.add(new ResultColumn("return_days", ResultColumn.Type.DATES, "The days on which they came back"));
        columns.add(new ResultColumn("retained_offsets", ResultColumn.Type.INTEGERS, "The offsets at which they are retained"));
        if (hasAmounts()) {
            columns.add(new ResultColumn("amount", ResultColumn.Type.AMOUNT, "The sum of their amounts since they joined"));
        }
        return List.copyOf(columns);
    }

    @Override
    public int getSegmentColumnIndex()
    {
        return 2;
    }

    @Override
    public AnalysisAccumulator createAccumulator(ObservationBounds bounds, ExecutionLimits limits)
    {
        return new MembersAccumulator(retention, bounds);
    }
}
