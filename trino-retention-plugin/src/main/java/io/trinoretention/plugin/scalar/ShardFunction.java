package io.trinoretention.plugin.scalar;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;
import io.trinoretention.core.format.UserKey;

@ScalarFunction("retention_shard")
@Description("The shard of a user id, from 0 to 255: the grouping key for retention_activity")
public final class ShardFunction
{
    private final ShardWithCountFunction withCount = new ShardWithCountFunction();

    @TypeParameter("I")
    public ShardFunction() {}

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") long id)
    {
        return withCount.shard(type, id, UserKey.DEFAULT_SHARD_COUNT);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") Object id)
    {
        return withCount.shard(type, id, UserKey.DEFAULT_SHARD_COUNT);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") double id)
    {
        return withCount.shard(type, id, UserKey.DEFAULT_SHARD_COUNT);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") boolean id)
    {
        return withCount.shard(type, id, UserKey.DEFAULT_SHARD_COUNT);
    }
}
