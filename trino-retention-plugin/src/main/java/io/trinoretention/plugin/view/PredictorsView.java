package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.predictors.PredictorsSpec;
import io.trinoretention.plugin.declaration.ResolvedSource;

import java.util.List;

/**
 * Which events of the first week go with a return in the fifth.
 */
public final class PredictorsView
        implements DataView
{
    private static final int OBSERVATION_DAYS = 7;
    private static final int OUTCOME_START_DAY = 28;
    private static final int OUTCOME_END_DAY = 34;

    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        PredictorsSpec spec = PredictorsSpec.TYPE.createSpec(source.getDeclaration().getAnalysisOptions()
                .with(PredictorsSpec.OBSERVATION_DAYS, OBSERVATION_DAYS)
                .with(PredictorsSpec.OUTCOME_START_DAY, OUTCOME_START_DAY)
                .with(PredictorsSpec.OUTCOME_END_DAY, OUTCOME_END_DAY));
        List<ViewColumn> columns = spec.getResultColumns().stream().map(ViewColumn::of).toList();
        String comment = "Which events in a user's first %s days go with a return on days %s to %s"
                .formatted(OBSERVATION_DAYS, OUTCOME_START_DAY, OUTCOME_END_DAY);
        return new ViewQuery(comment, columns, EventData.of(source, data).selectPredictors(spec));
    }
}
