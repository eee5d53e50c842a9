package io.trinoretention.plugin.scalar;

import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.function.TypeParameter;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.Type;

/**
 * Has an overload for each stack representation, so that an unsupported id type fails with a specific message.
 * Trino creates an instance for each thread.
 */
@ScalarFunction("retention_shard")
@Description("The shard of a user id, from 0 to the shard count minus 1: the grouping key for retention_activity")
public final class ShardWithCountFunction
{
    private final ScalarArgumentReader argumentReader = new ScalarArgumentReader();

    @TypeParameter("I")
    public ShardWithCountFunction() {}

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") long id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        argumentReader.readId(type, id);
        return argumentReader.getShard(shardCount);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") Object id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        argumentReader.readId(type, id);
        return argumentReader.getShard(shardCount);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") double id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        argumentReader.readId(type, id);
        return argumentReader.getShard(shardCount);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") boolean id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        return shard(type, Boolean.valueOf(id), shardCount);
    }
}
