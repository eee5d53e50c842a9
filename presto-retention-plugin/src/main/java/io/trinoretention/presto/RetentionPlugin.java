package io.trinoretention.presto;

import com.facebook.presto.spi.Plugin;
import io.trinoretention.presto.aggregation.ActivityAggregation;
import io.trinoretention.presto.aggregation.ActivityWithResolutionAggregation;
import io.trinoretention.presto.aggregation.AmountsAggregation;
import io.trinoretention.presto.aggregation.AmountsWithResolutionAggregation;
import io.trinoretention.presto.aggregation.MergeAggregation;
import io.trinoretention.presto.grid.GrowthGridAggregation;
import io.trinoretention.presto.grid.GrowthGridWithNamesAggregation;
import io.trinoretention.presto.grid.GrowthGridWithOptionsAggregation;
import io.trinoretention.presto.grid.PredictorsGridAggregation;
import io.trinoretention.presto.grid.RetentionGridAggregation;
import io.trinoretention.presto.grid.RetentionGridWithNamesAggregation;
import io.trinoretention.presto.grid.RetentionGridWithOptionsAggregation;
import io.trinoretention.presto.grid.RevenueGridAggregation;
import io.trinoretention.presto.scalar.KeyFunction;
import io.trinoretention.presto.scalar.ShardFunction;
import io.trinoretention.presto.scalar.ShardWithCountFunction;
import io.trinoretention.presto.scalar.ValueFunctions;

import java.util.Set;

public final class RetentionPlugin
        implements Plugin
{
    @Override
    public Set<Class<?>> getFunctions()
    {
        return Set.of(
                ActivityAggregation.class,
                ActivityWithResolutionAggregation.class,
                AmountsAggregation.class,
                AmountsWithResolutionAggregation.class,
                MergeAggregation.class,
                RetentionGridAggregation.class,
                RetentionGridWithOptionsAggregation.class,
                GrowthGridAggregation.class,
                RetentionGridWithNamesAggregation.class,
                GrowthGridWithNamesAggregation.class,
                PredictorsGridAggregation.class,
                GrowthGridWithOptionsAggregation.class,
                RevenueGridAggregation.class,
                ShardFunction.class,
                ShardWithCountFunction.class,
                KeyFunction.class,
                ValueFunctions.class);
    }
}
