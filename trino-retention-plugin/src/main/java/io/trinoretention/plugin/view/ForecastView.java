package io.trinoretention.plugin.view;

import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.forecast.ForecastSpec;
import io.trinoretention.core.analysis.retention.CohortType;
import io.trinoretention.core.analysis.retention.RetentionMode;
import io.trinoretention.core.analysis.retention.RetentionSpec;
import io.trinoretention.core.time.Granularity;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;
import java.util.Optional;

/**
 * The forecast of a subscription source's streak curve, over all segments.
 */
public final class ForecastView
        implements DataView
{
    private static final int HORIZON_MONTHS = 60;

    @Override
    public ViewQuery createQuery(ResolvedSource source, SourceData data)
    {
        RetentionSpec spec = RetentionSpec.TYPE.createSpec(source.getDeclaration().getAnalysisOptions()
                .with(RetentionSpec.GRANULARITY, Granularity.MONTH)
                .with(RetentionSpec.MAX_OFFSET, HORIZON_MONTHS)
                .with(RetentionSpec.COHORTS, CohortType.FIRST_TIME)
                .with(RetentionSpec.MODE, RetentionMode.STREAK)
                .withOptional(CommonParameters.AMOUNT, Optional.empty()));
        Sql input = Sql.template(
                        """
                        SELECT * FROM TABLE(${forecast}(
                            source => TABLE(
                                ${curves}),
                            horizon => ${horizon}))
                        """)
                .bind("forecast", source.getFunctionName(ForecastSpec.NAME))
                .bind("curves", AnalysisResult.select(source, data, spec))
                .bind("horizon", Sql.literal(HORIZON_MONTHS))
                .build();
        List<ViewColumn> columns = ForecastSpec.COLUMNS.stream().map(ViewColumn::of).toList();
        String comment = "The share of subscribers who stay without a break: observed, and forecast to %s months".formatted(HORIZON_MONTHS);
        return new ViewQuery(comment, columns, input);
    }
}
