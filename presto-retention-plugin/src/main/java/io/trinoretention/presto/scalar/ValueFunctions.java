package io.trinoretention.presto.scalar;

import com.facebook.presto.common.block.Block;
import com.facebook.presto.common.block.BlockBuilder;
import com.facebook.presto.common.type.RowType;
import com.facebook.presto.common.type.StandardTypes;
import com.facebook.presto.spi.function.Description;
import com.facebook.presto.spi.function.ScalarFunction;
import com.facebook.presto.spi.function.SqlNullable;
import com.facebook.presto.spi.function.SqlType;
import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;
import io.trinoretention.presto.error.PrestoErrors;

import java.util.List;
import java.util.SortedMap;

import static com.facebook.presto.common.type.BigintType.BIGINT;
import static com.facebook.presto.common.type.VarbinaryType.VARBINARY;

public final class ValueFunctions
{
    private static final RowType SHARD_VALUE_TYPE = RowType.anonymous(List.of(BIGINT, VARBINARY));

    private ValueFunctions() {}

    @ScalarFunction(value = "retention_users", calledOnNullInput = true)
    @Description("The number of users in a value")
    @SqlType(StandardTypes.BIGINT)
    public static long users(@SqlNullable @SqlType(StandardTypes.VARBINARY) Slice value)
    {
        return value == null ? 0 : parseValue(value).getUserCount();
    }

    @ScalarFunction(value = "retention_without", calledOnNullInput = true)
    @Description("A value without the users of an activity value")
    @SqlNullable
    @SqlType(StandardTypes.VARBINARY)
    public static Slice without(@SqlNullable @SqlType(StandardTypes.VARBINARY) Slice value, @SqlNullable @SqlType(StandardTypes.VARBINARY) Slice erased)
    {
        if (value == null || erased == null) {
            return value;
        }
        return PrestoErrors.translateErrors(() -> parseValue(value).removeUsers(parseValue(erased)))
                .map(remaining -> Slices.wrappedBuffer(remaining.getBytes()))
                .orElse(null);
    }

    @ScalarFunction("retention_only")
    @Description("A value with only the users of an activity value")
    @SqlNullable
    @SqlType(StandardTypes.VARBINARY)
    public static Slice retainUsers(@SqlType(StandardTypes.VARBINARY) Slice value, @SqlType(StandardTypes.VARBINARY) Slice retained)
    {
        return PrestoErrors.translateErrors(() -> parseValue(value).retainUsers(parseValue(retained)))
                .map(rest -> Slices.wrappedBuffer(rest.getBytes()))
                .orElse(null);
    }

    @ScalarFunction("retention_split")
    @Description("Splits a value into one value for each shard")
    @SqlType("array(row(shard bigint, value varbinary))")
    public static Block split(@SqlType(StandardTypes.VARBINARY) Slice value, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        SortedMap<Long, UserSetValue> valuesByShard = PrestoErrors.translateErrors(() -> parseValue(value).splitByShard(UserKey.checkShardCount(shardCount)));
        BlockBuilder out = SHARD_VALUE_TYPE.createBlockBuilder(null, 1);
        valuesByShard.forEach((shard, shardValue) -> {
            BlockBuilder fields = out.beginBlockEntry();
            BIGINT.writeLong(fields, shard);
            VARBINARY.writeSlice(fields, Slices.wrappedBuffer(shardValue.getBytes()));
            out.closeEntry();
        });
        return out.build();
    }

    private static UserSetValue parseValue(Slice value)
    {
        return PrestoErrors.translateErrors(() -> UserSetValue.parse(value.getBytes()));
    }
}
