package io.trinoretention.presto.scalar;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.ScalarFunction;
import com.facebook.presto.spi.function.SqlType;
import com.facebook.presto.spi.function.TypeParameter;
import io.airlift.slice.Slice;
import io.trinoretention.core.format.UserKey;

@ScalarFunction("retention_shard")
@Description("The shard of a user id, from 0 to 255")
public final class ShardFunction
{
    private final ScalarIdReader idReader = new ScalarIdReader();

    @TypeParameter("I")
    public ShardFunction() {}

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") long id)
    {
        idReader.read(type, id);
        return idReader.getShard(UserKey.DEFAULT_SHARD_COUNT);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") double id)
    {
        idReader.read(type, id);
        return idReader.getShard(UserKey.DEFAULT_SHARD_COUNT);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") Slice id)
    {
        idReader.read(type, id);
        return idReader.getShard(UserKey.DEFAULT_SHARD_COUNT);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") boolean id)
    {
        idReader.rejectType(type);
        return idReader.getShard(UserKey.DEFAULT_SHARD_COUNT);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") Block id)
    {
        idReader.rejectType(type);
        return idReader.getShard(UserKey.DEFAULT_SHARD_COUNT);
    }
}
