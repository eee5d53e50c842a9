package io.trinoretention.plugin.tablefunction;

import io.trino.spi.type.Type;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.schema.SourceLayout;

import java.util.List;
import java.util.OptionalInt;

import static java.util.Objects.requireNonNull;

/**
 * A spec, bound to the channels of the source's pages.
 *
 * @param layout the channels of the source's columns
 * @param partitionValueChannel a bigint or date column that has one value in each partition, if the function reads one
 */
public record AnalyzedInvocation(AnalysisSpecHandle specHandle, SourceLayout layout, List<Type> inputTypes, OptionalInt partitionValueChannel)
{
    public AnalyzedInvocation
    {
        requireNonNull(specHandle, "specHandle is null");
        requireNonNull(layout, "layout is null");
        inputTypes = List.copyOf(inputTypes);
        requireNonNull(partitionValueChannel, "partitionValueChannel is null");
    }

    AnalysisSpec spec()
    {
        return specHandle.getSpec();
    }
}
