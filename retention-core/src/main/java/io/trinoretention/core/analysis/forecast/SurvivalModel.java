package io.trinoretention.core.analysis.forecast;

import io.trinoretention.core.SqlNamed;

/**
 * The models of {@code forecast}. In both, each member has a churn probability that is drawn from a beta distribution.
 */
public enum SurvivalModel
        implements SqlNamed
{
    /**
     * Beta-discrete-Weibull: a member's churn probability may rise or fall with tenure.
     */
    BDW("bdw", 3),
    /**
     * Shifted beta-geometric: it is constant. This is {@link #BDW} with {@code c} = 1.
     */
    SBG("sbg", 2);

    private final String sqlName;
    private final int parameterCount;

    SurvivalModel(String sqlName, int parameterCount)
    {
        this.sqlName = sqlName;
        this.parameterCount = parameterCount;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    int getParameterCount()
    {
        return parameterCount;
    }
}
