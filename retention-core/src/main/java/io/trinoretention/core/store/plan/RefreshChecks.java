package io.trinoretention.core.store.plan;

/**
 * Every reason to refuse a plan.
 */
public final class RefreshChecks
{
    private RefreshChecks() {}

    public static void checkAllowed(RefreshPlan plan)
    {
        DefinitionCheck definitionCheck = new DefinitionCheck(plan);
        definitionCheck.check();
        if (!definitionCheck.isRepartitioned()) {
            new LostRowsCheck(plan).check();
        }
    }
}
