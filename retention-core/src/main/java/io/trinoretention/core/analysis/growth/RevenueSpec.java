package io.trinoretention.core.analysis.growth;

import com.google.common.collect.ImmutableList;
import io.trinoretention.core.analysis.AnalysisAccumulator;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.execution.ExecutionLimits;
import io.trinoretention.core.scan.EventSelection;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.BucketUnit;
import io.trinoretention.core.time.CutoffPolicy;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.core.time.ObservationBounds;

import java.util.List;
import java.util.Optional;

import static io.trinoretention.core.RetentionException.invalidArgument;

/**
 * The analysis behind the view {@code revenue_monthly}: the amounts of monthly {@code growth}, and the comparison with a year earlier.
 */
public record RevenueSpec(GrowthSpec growth)
        implements AnalysisSpec.Mergeable
{
    public static final AnalysisType<RevenueSpec> TYPE = new AnalysisType<>(
            "revenue",
            "The monthly revenue bridge, and the sums behind trailing net and gross retention",
            AnalysisType.Visibility.INTERNAL,
            GrowthSpec.TYPE.parameters().stream()
                    .filter(parameter -> parameter != GrowthSpec.GRANULARITY && parameter != GrowthSpec.WINDOWS)
                    .toList(),
            RevenueSpec.class,
            RevenueSpec::fromArguments);

    private static final List<ResultColumn> COLUMNS = ImmutableList.<ResultColumn>builder()
            .add(GrowthSpec.PERIOD_COLUMN)
            .addAll(RevenueBridge.BRIDGE_COLUMNS)
            .add(GrowthSpec.IS_COMPLETE_COLUMN)
            .addAll(RevenueBridge.YEAR_COLUMNS)
            .build();

    public RevenueSpec
    {
        if (!growth.hasAmounts()) {
            throw invalidArgument("amount must name a column, but is NULL");
        }
    }

    private static RevenueSpec fromArguments(AnalysisArguments arguments)
    {
        return new RevenueSpec(GrowthSpec.TYPE.createSpec(arguments
                .with(GrowthSpec.GRANULARITY, Granularity.MONTH)
                .withList(GrowthSpec.WINDOWS, List.of())));
    }

    @Override
    public CutoffPolicy cutoffPolicy()
    {
        return growth.cutoffPolicy();
    }

    @Override
    public List<String> segmentColumns()
    {
        return growth.segmentColumns();
    }

    @Override
    public Optional<String> amountColumn()
    {
        return growth.amountColumn();
    }

    @Override
    public AnalysisType<RevenueSpec> getType()
    {
        return TYPE;
    }

    @Override
    public AnalysisArguments toArguments()
    {
        return growth.toArguments();
    }

    @Override
    public BucketUnit getBucketUnit()
    {
        return growth.getBucketUnit();
    }

    @Override
    public EventSelection getEventSelection()
    {
        return growth.getEventSelection();
    }

    @Override
    public List<ResultColumn> getResultColumns()
    {
        return COLUMNS;
    }

    @Override
    public AnalysisAccumulator.Mergeable createAccumulator(ObservationBounds bounds, ExecutionLimits limits)
    {
        return new GrowthAccumulator(growth, GrowthColumns.BRIDGE_AND_YEAR, bounds, limits);
    }
}
