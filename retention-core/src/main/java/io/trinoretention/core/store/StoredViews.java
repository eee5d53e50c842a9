package io.trinoretention.core.store;

import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.time.Granularity;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The retention and growth views of a declared source, whose results a store holds.
 */
public final class StoredViews
{
    public static final List<String> NAMES = List.of(
            "retention_daily", "retention_weekly", "retention_monthly", "growth_daily", "growth_weekly", "growth_monthly");

    /**
     * The parameters that all of them share.
     */
    public static final List<Parameter<?>> OPTIONS = List.of(
            RetentionSpec.COHORTS,
            RetentionSpec.MODE,
            CommonParameters.SEGMENT_VALUE,
            CommonParameters.WEEK_START,
            CommonParameters.WHOLE_DAYS_IN,
            CommonParameters.SINCE,
            CommonParameters.AMOUNT);

    private static final List<Granularity> GRANULARITIES = List.of(Granularity.DAY, Granularity.WEEK, Granularity.MONTH);

    private StoredViews() {}

    /**
     * Returns the spec for each of {@link #NAMES}.
     *
     * @param maxOffsets the last day, week and month
     */
    public static List<AnalysisSpec.Mergeable> createSpecs(AnalysisArguments options, List<Long> maxOffsets)
    {
        List<AnalysisSpec.Mergeable> specs = new ArrayList<>();
        for (int index = 0; index < GRANULARITIES.size(); index++) {
            specs.add(RetentionSpec.TYPE.createSpec(options
                    .with(RetentionSpec.GRANULARITY, GRANULARITIES.get(index))
                    .withSqlValue(RetentionSpec.MAX_OFFSET, Optional.of(maxOffsets.get(index)))));
        }
        for (Granularity granularity : GRANULARITIES) {
            specs.add(GrowthSpec.TYPE.createSpec(options
                    .withOptional(CommonParameters.AMOUNT, Optional.empty())
                    .with(GrowthSpec.GRANULARITY, granularity)
                    .withList(GrowthSpec.WINDOWS, granularity == Granularity.DAY ? List.of(7, 28) : List.of())));
        }
        return List.copyOf(specs);
    }

    /**
     * Returns every column that any of the views can have. A store always has them all.
     */
    public static List<ResultColumn> getResultColumns()
    {
        Map<String, ResultColumn> columns = new LinkedHashMap<>();
        for (AnalysisSpec spec : createSpecs(AnalysisArguments.empty().with(CommonParameters.AMOUNT, "amount"), List.of(0L, 0L, 0L))) {
            spec.getResultColumns().forEach(column -> columns.putIfAbsent(column.name(), column));
        }
        return List.copyOf(columns.values());
    }
}
