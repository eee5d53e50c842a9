package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

@ScalarFunction("retention_key")
@Description("The uuid key of a user id, or NULL if the id denotes a missing user")
public final class KeyFunction
{
    private final ScalarArgumentReader argumentReader = new ScalarArgumentReader();

    @TypeParameter("I")
    public KeyFunction() {}

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") long id)
    {
        return argumentReader.readId(type, id) ? argumentReader.getKey() : null;
    }

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") Object id)
    {
        return argumentReader.readId(type, id) ? argumentReader.getKey() : null;
    }

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") double id)
    {
        return argumentReader.readId(type, id) ? argumentReader.getKey() : null;
    }

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") boolean id)
    {
        return key(type, Boolean.valueOf(id));
    }
}
