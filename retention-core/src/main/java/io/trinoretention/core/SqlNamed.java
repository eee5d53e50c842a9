package io.trinoretention.core;

/**
 * A constant that appears in SQL or in a store. Its SQL name is explicit, so it is independent of the Java name.
 */
public interface SqlNamed
{
    /**
     * Returns the lower-case SQL name, which must not change between releases.
     */
    String getSqlName();
}
