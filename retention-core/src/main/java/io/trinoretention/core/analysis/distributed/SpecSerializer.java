package io.trinoretention.core.analysis.distributed;

import io.trinoretention.core.SqlText;
import io.trinoretention.core.analysis.AnalysisArguments;
import io.trinoretention.core.analysis.AnalysisSpec;
import io.trinoretention.core.analysis.AnalysisType;
import io.trinoretention.core.analysis.PartialResult;
import io.trinoretention.core.analysis.registry.AnalysisRegistry;
import io.trinoretention.core.io.ByteReader;
import io.trinoretention.core.io.ByteWriter;

/**
 * Serializes a spec for other nodes of the same release.
 */
public final class SpecSerializer
{
    private SpecSerializer() {}

    public static ByteWriter serialize(AnalysisSpec.Mergeable spec)
    {
        ByteWriter out = new ByteWriter().writeText(spec.getType().name());
        spec.toArguments().serialize(spec.getType().parameters(), out);
        return out;
    }

    static AnalysisSpec.Mergeable deserialize(ByteReader in)
    {
        String analysisName = in.readText();
        AnalysisType<?> type = AnalysisRegistry.findType(analysisName)
                .filter(AnalysisType::isMergeable)
                .orElseThrow(() -> PartialResult.incompatibleException("%s is not a mergeable analysis".formatted(SqlText.quoteValue(analysisName))));
        return (AnalysisSpec.Mergeable) type.createSpec(AnalysisArguments.deserialize(type.parameters(), in));
    }
}
