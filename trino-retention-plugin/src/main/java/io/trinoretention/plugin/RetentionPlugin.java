package io.trinoretention.plugin;

import io.trino.spi.Plugin;
import io.trino.spi.connector.ConnectorFactory;
import io.trinoretention.plugin.aggregation.ActivityAggregation;
import io.trinoretention.plugin.aggregation.ActivityWithResolutionAggregation;
import io.trinoretention.plugin.aggregation.AmountsAggregation;
import io.trinoretention.plugin.aggregation.AmountsWithResolutionAggregation;
import io.trinoretention.plugin.aggregation.EntryAggregation;
import io.trinoretention.plugin.aggregation.MergeAggregation;
import io.trinoretention.plugin.aggregation.MergeCountersAggregation;
import io.trinoretention.plugin.aggregation.SubscriptionChangesAggregation;
import io.trinoretention.plugin.scalar.ChunkAnalysisFunctions;
import io.trinoretention.plugin.scalar.CountPairFunction;
import io.trinoretention.plugin.scalar.DayFunction;
import io.trinoretention.plugin.scalar.DecodeTimeFunction;
import io.trinoretention.plugin.scalar.EventListFunctions;
import io.trinoretention.plugin.scalar.KeyFunction;
import io.trinoretention.plugin.scalar.LedgerFunctions;
import io.trinoretention.plugin.scalar.PartitionDayFunction;
import io.trinoretention.plugin.scalar.RefreshPlanFunctions;
import io.trinoretention.plugin.scalar.ShardFunction;
import io.trinoretention.plugin.scalar.ShardWithCountFunction;
import io.trinoretention.plugin.scalar.StoreCheckFunction;
import io.trinoretention.plugin.scalar.StoredUserFunctions;
import io.trinoretention.plugin.scalar.SubscriptionFunctions;
import io.trinoretention.plugin.scalar.TextDayFunction;
import io.trinoretention.plugin.scalar.TimeFunction;
import io.trinoretention.plugin.scalar.ValueFunctions;

import java.util.List;
import java.util.Set;

public final class RetentionPlugin
        implements Plugin
{
    private final ConnectorFactory factory = new RetentionConnectorFactory();

    @Override
    public Iterable<ConnectorFactory> getConnectorFactories()
    {
        return List.of(factory);
    }

    @Override
    public Set<Class<?>> getFunctions()
    {
        return Set.of(
                ActivityAggregation.class,
                ActivityWithResolutionAggregation.class,
                AmountsAggregation.class,
                AmountsWithResolutionAggregation.class,
                EntryAggregation.class,
                MergeAggregation.class,
                SubscriptionChangesAggregation.class,
                SubscriptionFunctions.class,
                ShardFunction.class,
                ShardWithCountFunction.class,
                KeyFunction.class,
                TimeFunction.class,
                DayFunction.class,
                TextDayFunction.class,
                DecodeTimeFunction.FromBigint.class,
                DecodeTimeFunction.FromDouble.class,
                DecodeTimeFunction.FromText.class,
                PartitionDayFunction.FromText.class,
                PartitionDayFunction.FromYyyymmdd.class,
                PartitionDayFunction.FromParts.class,
                PartitionDayFunction.ParsePart.class,
                ValueFunctions.class,
                EventListFunctions.class,
                ChunkAnalysisFunctions.class,
                CountPairFunction.class,
                StoreCheckFunction.class,
                MergeCountersAggregation.class,
                StoredUserFunctions.class,
                LedgerFunctions.class,
                RefreshPlanFunctions.class);
    }
}
