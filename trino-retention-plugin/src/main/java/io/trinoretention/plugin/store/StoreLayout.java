package io.trinoretention.plugin.store;

/**
 * What a table that a declaration names as its store holds.
 */
enum StoreLayout
{
    /**
     * Activity from elsewhere, which a rebuild turns into a store.
     */
    IMPORT,
    /**
     * A store of release 0.2.0. It can be read, and its next refresh migrates it.
     */
    VERSION_1,
    VERSION_2,
}
