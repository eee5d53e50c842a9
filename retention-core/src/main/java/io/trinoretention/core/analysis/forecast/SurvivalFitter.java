package io.trinoretention.core.analysis.forecast;

import io.trinoretention.core.execution.WorkBudget;
import org.hipparchus.optim.InitialGuess;
import org.hipparchus.optim.MaxEval;
import org.hipparchus.optim.PointValuePair;
import org.hipparchus.optim.SimplePointChecker;
import org.hipparchus.optim.nonlinear.scalar.GoalType;
import org.hipparchus.optim.nonlinear.scalar.ObjectiveFunction;
import org.hipparchus.optim.nonlinear.scalar.noderiv.NelderMeadSimplex;
import org.hipparchus.optim.nonlinear.scalar.noderiv.SimplexOptimizer;
import org.hipparchus.util.FastMath;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

/**
 * Maximizes the likelihood of a life table with Nelder-Mead: from several initial points, and then from the best result until a restart gains nothing.
 * <p>
 * A point is {@code (u, log(beta / alpha), log(c))}, with {@code 1 / alpha = sinh(u)^2 + 1 / MAX_ALPHA}. If all members have the same churn probability,
 * the likelihood increases with {@code alpha} without a maximum, although the curve has a limit. In these coordinates that limit is a maximum at {@code u = 0}.
 * Any other parameter that diverges means that the fit did not converge.
 */
final class SurvivalFitter
{
    static final double MAX_ALPHA = 100_000;

    // A result outside these bounds has diverged. The search continues well beyond them, so that it cannot stall just inside.
    private static final double MIN_SHAPE = 1e-4;
    private static final double MIN_C = 0.01;
    private static final double MAX_C = 20;
    private static final double MIN_SEARCH_SHAPE = 1e-8;
    private static final double MAX_SEARCH_C = 60;

    private static final List<Double> INITIAL_ALPHAS = List.of(1.0, 0.1, 20.0);
    private static final double SIMPLEX_SIDE_LENGTH = 0.4;
    private static final double POINT_TOLERANCE = 1e-7;
    private static final double LOG_LIKELIHOOD_TOLERANCE_PER_MEMBER = 1e-9;
    private static final int MAX_ITERATIONS_PER_RUN = 500;
    private static final int MAX_RESTARTS = 8;
    private static final int WORK_UNITS_PER_OFFSET = 50;

    private enum Phase
    {
        SEARCHING,
        CONVERGED,
        FAILED,
    }

    private final SurvivalModel model;
    private final LifeTable table;

    private Phase phase;
    private int runCount;
    private PointValuePair best = new PointValuePair(new double[0], Double.NEGATIVE_INFINITY);

    SurvivalFitter(SurvivalModel model, LifeTable table)
    {
        this.model = requireNonNull(model, "model is null");
        this.table = requireNonNull(table, "table is null");
        // churn at a single offset does not determine the shape of a curve
        boolean isIdentifiable = table.getLastOffsetAtRisk() >= model.getParameterCount() && table.countOffsetsWithChurn() >= 2;
        this.phase = isIdentifiable ? Phase.SEARCHING : Phase.FAILED;
    }

    /**
     * Returns true once the fit has converged or failed.
     */
    boolean advance(WorkBudget budget)
    {
        while (phase == Phase.SEARCHING && !budget.isExhausted()) {
            boolean isRestart = runCount >= INITIAL_ALPHAS.size();
            PointValuePair result = maximize(isRestart ? best.getPoint() : createInitialPoint(INITIAL_ALPHAS.get(runCount)), budget);
            runCount++;
            double gain = result.getValue() - best.getValue();
            if (gain > 0) {
                best = result;
            }
            if (isRestart && gain <= LOG_LIKELIHOOD_TOLERANCE_PER_MEMBER * table.getAtRiskCount(0)) {
                phase = hasDiverged(toFunction(best.getPoint())) ? Phase.FAILED : Phase.CONVERGED;
            }
            else if (runCount == INITIAL_ALPHAS.size() + MAX_RESTARTS || best.getValue() == Double.NEGATIVE_INFINITY) {
                phase = Phase.FAILED;
            }
        }
        return phase != Phase.SEARCHING;
    }

    /**
     * Returns empty if the table is too short, or if the fit did not converge.
     */
    Optional<SurvivalFunction> getFit()
    {
        checkState(phase != Phase.SEARCHING, "The fit is not finished");
        return phase == Phase.CONVERGED ? Optional.of(toFunction(best.getPoint())) : Optional.empty();
    }

    private PointValuePair maximize(double[] initialPoint, WorkBudget budget)
    {
        SimplexOptimizer optimizer = new SimplexOptimizer(new SimplePointChecker<>(0, POINT_TOLERANCE, MAX_ITERATIONS_PER_RUN));
        PointValuePair result = optimizer.optimize(
                new ObjectiveFunction(this::computeLogLikelihood),
                GoalType.MAXIMIZE,
                new InitialGuess(initialPoint),
                new NelderMeadSimplex(initialPoint.length, SIMPLEX_SIDE_LENGTH),
                MaxEval.unlimited());
        budget.consume((long) optimizer.getEvaluations() * table.getLastOffsetAtRisk() * WORK_UNITS_PER_OFFSET);
        return result;
    }

    // With c = 1, the mean churn probability is alpha / (alpha + beta). It starts at the overall churn rate.
    private double[] createInitialPoint(double alpha)
    {
        double churnedCount = 0;
        double atRiskCount = 0;
        for (int offset = 1; offset <= table.getLastOffsetAtRisk(); offset++) {
            churnedCount += table.getChurnedCount(offset);
            atRiskCount += table.getAtRiskCount(offset);
        }
        double[] point = {FastMath.asinh(Math.sqrt(1 / alpha)), Math.log((atRiskCount - churnedCount) / churnedCount), 0};
        return Arrays.copyOf(point, model.getParameterCount());
    }

    private double computeLogLikelihood(double[] point)
    {
        SurvivalFunction function = toFunction(point);
        if (Math.min(function.alpha(), function.beta()) < MIN_SEARCH_SHAPE || function.c() > MAX_SEARCH_C) {
            return Double.NEGATIVE_INFINITY;
        }
        double logLikelihood = function.computeLogLikelihood(table);
        return Double.isNaN(logLikelihood) ? Double.NEGATIVE_INFINITY : logLikelihood;
    }

    private SurvivalFunction toFunction(double[] point)
    {
        double alpha = 1 / (Math.pow(Math.sinh(point[0]), 2) + 1 / MAX_ALPHA);
        double c = model == SurvivalModel.BDW ? Math.exp(point[2]) : 1;
        return new SurvivalFunction(alpha, alpha * Math.exp(point[1]), c);
    }

    private static boolean hasDiverged(SurvivalFunction function)
    {
        return Math.min(function.alpha(), function.beta()) < MIN_SHAPE || function.c() < MIN_C || function.c() > MAX_C;
    }
}
