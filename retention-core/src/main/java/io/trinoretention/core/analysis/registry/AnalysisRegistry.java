package io.trinoretention.core.analysis.registry;

import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.growth.RevenueSpec;
import io.trinoretention.core.analysis.members.MembersSpec;
import io.trinoretention.core.analysis.members.UsersSpec;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;

import java.util.List;
import java.util.Optional;

/**
 * Lists every analysis. The Trino connector derives its table functions from this list.
 */
public final class AnalysisRegistry
{
    private static final List<AnalysisType<?>> TYPES = List.of(
            RetentionSpec.TYPE,
            GrowthSpec.TYPE,
            RevenueSpec.TYPE,
            MembersSpec.TYPE,
            PredictorsSpec.TYPE,
            UsersSpec.TYPE);

    private AnalysisRegistry() {}

    public static List<AnalysisType<?>> getTypes()
    {
        return TYPES;
    }

    public static Optional<AnalysisType<?>> findType(String name)
    {
        return TYPES.stream()
                .filter(type -> type.name().equals(name))
                .findAny();
    }
}
