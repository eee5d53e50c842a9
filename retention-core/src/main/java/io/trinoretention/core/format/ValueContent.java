package io.trinoretention.core.format;

import io.trinoretention.core.SqlNamed;

import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * What a stored value holds for each of its users.
 */
public enum ValueContent
        implements SqlNamed
{
    /**
     * A set of buckets.
     */
    ACTIVITY("activity"),
    /**
     * A sum for each bucket and partition tag.
     */
    AMOUNTS("amounts");

    private final String sqlName;

    ValueContent(String sqlName)
    {
        this.sqlName = sqlName;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    public void checkEquals(ValueContent expected, String context)
    {
        if (this != expected) {
            throw invalidValue("%s needs a value of retention_%s, but got one of retention_%s".formatted(context, expected.getSqlName(), getSqlName()));
        }
    }
}
