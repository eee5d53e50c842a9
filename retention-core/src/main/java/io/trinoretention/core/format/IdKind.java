package io.trinoretention.core.format;

import io.trinoretention.core.SqlNamed;

import java.util.UUID;

import static io.trinoretention.core.RetentionException.invalidValue;

/**
 * The type family of user ids. Keys of different kinds are not comparable, so their values cannot be combined.
 */
public enum IdKind
        implements SqlNamed
{
    NUMERIC("numeric", 8),
    TEXT("text", 16),
    VARBINARY("varbinary", 16),
    UUID("uuid", 16);

    private final String sqlName;
    private final int keySizeInBytes;

    IdKind(String sqlName, int keySizeInBytes)
    {
        this.sqlName = sqlName;
        this.keySizeInBytes = keySizeInBytes;
    }

    @Override
    public String getSqlName()
    {
        return sqlName;
    }

    int getKeySizeInBytes()
    {
        return keySizeInBytes;
    }

    public void checkEquals(IdKind other)
    {
        if (other != this) {
            throw invalidValue("Cannot combine values of %s ids with values of %s ids. Build them all from ids of one type"
                    .formatted(getSqlName(), other.getSqlName()));
        }
    }
}
