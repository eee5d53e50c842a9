package io.trinoretention.presto.grid;

import com.facebook.presto.common.block.Block;
import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.analysis.ParameterType;
import io.trinoretention.core.analysis.growth.GrowthSpec;
import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.presto.error.PrestoErrors;
import io.trinoretention.presto.reader.PrestoValues;

import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static java.util.stream.Collectors.toCollection;

/**
 * Reads the arguments of an analysis from one input row of a grid aggregate.
 */
final class GridArguments
{
    private GridArguments() {}

    static AnalysisArguments readGrowthArguments(Block granularities, int position)
    {
        return AnalysisArguments.empty().withText(GrowthSpec.GRANULARITY, PrestoValues.getNullableText(granularities, position));
    }

    static AnalysisArguments readRetentionArguments(Block granularities, Block maxOffsets, int position)
    {
        return AnalysisArguments.empty()
                .withText(RetentionSpec.GRANULARITY, PrestoValues.getNullableText(granularities, position))
                .withSqlValue(RetentionSpec.MAX_OFFSET, Optional.of(BIGINT.getLong(maxOffsets, position)));
    }

    static AnalysisArguments readPredictorsArguments(Block observationDays, Block outcomeStartDays, Block outcomeEndDays, int position)
    {
        return AnalysisArguments.empty()
                .withSqlValue(PredictorsSpec.OBSERVATION_DAYS, Optional.of(BIGINT.getLong(observationDays, position)))
                .withSqlValue(PredictorsSpec.OUTCOME_START_DAY, Optional.of(BIGINT.getLong(outcomeStartDays, position)))
                .withSqlValue(PredictorsSpec.OUTCOME_END_DAY, Optional.of(BIGINT.getLong(outcomeEndDays, position)));
    }

    /**
     * Adds the entries of the map argument {@code options}, which may set the optional scalar parameters of {@code type}. NULL selects the default.
     */
    static AnalysisArguments addOptions(AnalysisArguments arguments, AnalysisType<?> type, Block options, int position)
    {
        Set<Parameter<?>> optionParameters = type.parameters().stream()
                .filter(parameter -> !parameter.isRequired() && parameter.getType() != ParameterType.DESCRIPTOR)
                .collect(toCollection(LinkedHashSet::new));
        // keys and values alternate in a map's block
        Block entries = options.getBlock(position);
        return PrestoErrors.translateErrors(() -> {
            AnalysisArguments result = arguments;
            for (int keyPosition = 0; keyPosition < entries.getPositionCount(); keyPosition += 2) {
                Parameter<?> parameter = SqlText.parseEnum(optionParameters, "The name of an option", PrestoValues.getNullableText(entries, keyPosition));
                if (!entries.isNull(keyPosition + 1)) {
                    result = result.withText(parameter, PrestoValues.getNullableText(entries, keyPosition + 1));
                }
            }
            return result;
        });
    }
}
