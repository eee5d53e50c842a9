package io.trinoretention.core.analysis.forecast;

import io.trinoretention.core.execution.WorkBudget;
import io.trinoretention.core.oracle.Steps;
import org.hipparchus.random.RandomDataGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

final class TestSurvivalFitter
{
    @ParameterizedTest
    @CsvSource({"SBG, 0.7, 3.8, 1", "SBG, 2, 30, 1", "SBG, 0.3, 0.4, 1", "BDW, 0.5, 6, 1.5", "BDW, 1.5, 5, 0.7", "BDW, 0.8, 2, 1"})
    void testRecoversParametersOfSimulatedCohorts(SurvivalModel model, double alpha, double beta, double c)
    {
        SurvivalFunction fit = fit(model, simulateCohorts(new SplittableRandom(1), alpha, beta, c, 24, 2_500)).orElseThrow();
        assertThat(fit.alpha()).isCloseTo(alpha, withinPercentage(12));
        assertThat(fit.beta()).isCloseTo(beta, withinPercentage(12));
        assertThat(fit.c()).isCloseTo(c, withinPercentage(5));
    }

    @ParameterizedTest
    @EnumSource
    void testEveryFitIsMaximum(SurvivalModel model)
    {
        int fitCount = 0;
        for (int seed = 0; seed < 60; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            double alpha = Math.exp(random.nextDouble(-2, 3));
            double beta = alpha * Math.exp(random.nextDouble(-1, 4));
            double c = model == SurvivalModel.BDW ? Math.exp(random.nextDouble(-0.6, 0.6)) : 1;
            LifeTable table = simulateCohorts(random, alpha, beta, c, random.nextInt(3, 15), random.nextInt(2, 80));
            Optional<SurvivalFunction> result = fit(model, table);
            if (result.isEmpty()) {
                continue;
            }
            fitCount++;
            SurvivalFunction fit = result.orElseThrow();
            double upperBound = fit.computeLogLikelihood(table) + 1e-3;
            assertThat(new SurvivalFunction(alpha, beta, c).computeLogLikelihood(table)).as("seed %s", seed).isLessThan(upperBound);
            for (int probe = 0; probe < 300; probe++) {
                double radius = Math.exp(random.nextDouble(-5, 1));
                SurvivalFunction neighbor = new SurvivalFunction(
                        fit.alpha() * Math.exp(random.nextDouble(-radius, radius)),
                        fit.beta() * Math.exp(random.nextDouble(-radius, radius)),
                        model == SurvivalModel.BDW ? fit.c() * Math.exp(random.nextDouble(-radius, radius) / 3) : 1);
                assertThat(neighbor.computeLogLikelihood(table)).as("seed %s: %s", seed, neighbor).isLessThan(upperBound);
            }
        }
        assertThat(fitCount).isGreaterThan(48);
    }

    @ParameterizedTest
    @EnumSource
    void testConstantChurnGivesGeometricCurve(SurvivalModel model)
    {
        SurvivalFunction fit = fit(model, createTable(1_000_000, 900_000, 810_000, 729_000, 656_100, 590_490, 531_441)).orElseThrow();
        assertThat(fit.computeSurvival(24)).isCloseTo(Math.pow(0.9, 24), withinPercentage(0.2));
        assertThat(fit.c()).isCloseTo(1, within(0.001));
    }

    @ParameterizedTest
    @CsvSource({
            "SBG, 0",
            "SBG, 1000",
            "SBG, 1000 600",
            "BDW, 1000 600 500",
            "SBG, 1000 1000 1000 1000 1000",
            "BDW, 1000 1000 1000 1000 1000",
            "SBG, 1000 500 500 500 500",
            "BDW, 1000 1000 1000 1000 400",
            "SBG, 1000 0 0 0",
            "BDW, 1000 500 0 0",
            "SBG, 1 1 1 0",
            // the likelihood increases with c without a maximum
            "BDW, 1000 1000 1000 700 690 690",
            "BDW, 1000 1000 500 0",
    })
    void testNoFit(SurvivalModel model, String survivorCounts)
    {
        assertThat(fit(model, createTable(Stream.of(survivorCounts.split(" ")).mapToLong(Long::parseLong).toArray()))).isEmpty();
    }

    @Test
    void testSurvivalMatchesProductFormula()
    {
        // B(a, b + 1) / B(a, b) = b / (a + b)
        double expected = IntStream.range(0, 9).mapToDouble(step -> (3.8 + step) / (0.7 + 3.8 + step)).reduce(1, (left, right) -> left * right);
        assertThat(new SurvivalFunction(0.7, 3.8, 1).computeSurvival(9)).isCloseTo(expected, within(1e-12));
        assertThat(new SurvivalFunction(0.7, 3.8, 2).computeSurvival(3)).isCloseTo(expected, within(1e-12));
    }

    @Test
    void testYieldsBetweenOptimizerRuns()
    {
        assertThat(new SurvivalFitter(SurvivalModel.SBG, createTable(1000, 600, 450, 380)).advance(new WorkBudget(1))).isFalse();
    }

    private static Optional<SurvivalFunction> fit(SurvivalModel model, LifeTable table)
    {
        SurvivalFitter fitter = new SurvivalFitter(model, table);
        Steps.runUntilFinished(() -> fitter.advance(new WorkBudget(1)));
        return fitter.getFit();
    }

    private static LifeTable createTable(long... survivorCounts)
    {
        CohortCurves curves = new CohortCurves(String::valueOf);
        addCohort(curves, 0, survivorCounts);
        return curves.buildLifeTable();
    }

    // Each cohort is observed for one offset less than the one before. A member with the churn probability p survives t with (1 - p)^(t^c).
    private static LifeTable simulateCohorts(SplittableRandom random, double alpha, double beta, double c, int cohortCount, int cohortSize)
    {
        RandomDataGenerator generator = new RandomDataGenerator(random.nextLong());
        CohortCurves curves = new CohortCurves(String::valueOf);
        for (int cohort = 0; cohort < cohortCount; cohort++) {
            long[] survivorCounts = new long[cohortCount - cohort + 1];
            for (int member = 0; member < cohortSize; member++) {
                double churnProbability = generator.nextBeta(alpha, beta);
                double lifetime = Math.pow(Math.log(random.nextDouble()) / Math.log1p(-churnProbability), 1 / c);
                for (int offset = 0; offset < survivorCounts.length && offset <= lifetime; offset++) {
                    survivorCounts[offset]++;
                }
            }
            addCohort(curves, cohort, survivorCounts);
        }
        return curves.buildLifeTable();
    }

    private static void addCohort(CohortCurves curves, int cohort, long[] survivorCounts)
    {
        for (int offset = 0; offset < survivorCounts.length; offset++) {
            curves.addRow(cohort, offset, survivorCounts[0], survivorCounts[offset]);
        }
    }
}
