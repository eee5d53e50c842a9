package io.trinoretention.plugin.store;

/**
 * How a declaration differs from the one that its store was written under, from least to most.
 */
enum DeclarationChange
{
    NONE,
    /**
     * The stored results are out of date.
     */
    OPTIONS,
    /**
     * The source must be read again.
     */
    COLUMNS,
    /**
     * The time zone or the kind of id, which no stored entry can follow.
     */
    IDENTITY,
}
