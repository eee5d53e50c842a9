package io.trinoretention.core.oracle;

import java.util.function.BooleanSupplier;

/**
 * Drives resumable work, and fails instead of hanging if it never finishes.
 */
public final class Steps
{
    private static final int MAX_STEPS = 1_000_000;

    private Steps() {}

    public static void runUntilFinished(BooleanSupplier step)
    {
        for (int stepCount = 0; stepCount < MAX_STEPS; stepCount++) {
            if (step.getAsBoolean()) {
                return;
            }
        }
        throw new AssertionError("Not finished after %s steps".formatted(MAX_STEPS));
    }
}
