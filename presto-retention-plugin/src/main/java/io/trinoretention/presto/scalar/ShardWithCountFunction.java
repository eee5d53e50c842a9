package io.trinoretention.presto.scalar;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.common.type.Type;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.ScalarFunction;
import com.facebook.presto.spi.function.SqlType;
import com.facebook.presto.spi.function.TypeParameter;
import io.airlift.slice.Slice;

@ScalarFunction("retention_shard")
@Description("The shard of a user id, from 0 to the shard count minus 1")
public final class ShardWithCountFunction
{
    private final ScalarIdReader idReader = new ScalarIdReader();

    @TypeParameter("I")
    public ShardWithCountFunction() {}

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") long id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        idReader.read(type, id);
        return idReader.getShard(shardCount);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") double id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        idReader.read(type, id);
        return idReader.getShard(shardCount);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") Slice id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        idReader.read(type, id);
        return idReader.getShard(shardCount);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") boolean id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        idReader.rejectType(type);
        return idReader.getShard(shardCount);
    }

    @TypeParameter("I")
    @SqlType(StandardTypes.BIGINT)
    public long shard(@TypeParameter("I") Type type, @SqlType("I") Block id, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        idReader.rejectType(type);
        return idReader.getShard(shardCount);
    }
}
