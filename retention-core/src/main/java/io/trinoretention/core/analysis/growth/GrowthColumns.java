package io.trinoretention.core.analysis.growth;

/**
 * The sets of result columns that {@link GrowthAccumulator} computes.
 */
enum GrowthColumns
{
    USERS,
    USERS_AND_BRIDGE,
    /**
     * The bridge, and the comparison with the levels 12 periods earlier.
     */
    BRIDGE_AND_YEAR,
}
