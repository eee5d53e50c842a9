package io.trinoretention.presto.scalar;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.ScalarFunction;
import com.facebook.presto.spi.function.SqlNullable;
import com.facebook.presto.spi.function.SqlType;
import com.facebook.presto.spi.function.TypeParameter;
import io.airlift.slice.Slice;

@ScalarFunction("retention_key")
@Description("The uuid key of a user id, or NULL if the id denotes a missing user")
public final class KeyFunction
{
    private final ScalarIdReader idReader = new ScalarIdReader();

    @TypeParameter("I")
    public KeyFunction() {}

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") long id)
    {
        return idReader.read(type, id) ? idReader.getKey() : null;
    }

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") double id)
    {
        return idReader.read(type, id) ? idReader.getKey() : null;
    }

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") Slice id)
    {
        return idReader.read(type, id) ? idReader.getKey() : null;
    }

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") boolean id)
    {
        return idReader.rejectType(type) ? idReader.getKey() : null;
    }

    @TypeParameter("I")
    @SqlNullable
    @SqlType(StandardTypes.UUID)
    public Slice key(@TypeParameter("I") Type type, @SqlType("I") Block id)
    {
        return idReader.rejectType(type) ? idReader.getKey() : null;
    }
}
