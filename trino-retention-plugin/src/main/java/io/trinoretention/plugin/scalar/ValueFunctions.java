package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.block.RowBlockBuilder;
import io.trino.spi.function.Description;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlNullable;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.StandardTypes;
import io.trinoretention.core.format.UserKey;
import io.trinoretention.core.format.UserSetValue;

import java.util.List;
import java.util.SortedMap;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

public final class ValueFunctions
{
    private static final RowType SHARD_VALUE_TYPE = RowType.anonymous(List.of(BIGINT, VARBINARY));

    private ValueFunctions() {}

    @ScalarFunction("retention_users")
    @Description("The number of users in a value")
    @SqlType(StandardTypes.BIGINT)
    public static long users(@SqlNullable @SqlType(StandardTypes.VARBINARY) Slice value)
    {
        return value == null ? 0 : parseValue(value).getUserCount();
    }

    @ScalarFunction("retention_without")
    @Description("A value without the users of an activity value")
    @SqlNullable
    @SqlType(StandardTypes.VARBINARY)
    public static Slice without(@SqlType(StandardTypes.VARBINARY) Slice value, @SqlNullable @SqlType(StandardTypes.VARBINARY) Slice erased)
    {
        if (erased == null) {
            return value;
        }
        return translateErrors(() -> parseValue(value).removeUsers(parseValue(erased)))
                .map(remaining -> Slices.wrappedBuffer(remaining.getBytes()))
                .orElse(null);
    }

    @ScalarFunction("retention_only")
    @Description("A value with only the users of an activity value")
    @SqlNullable
    @SqlType(StandardTypes.VARBINARY)
    public static Slice retainUsers(@SqlType(StandardTypes.VARBINARY) Slice value, @SqlType(StandardTypes.VARBINARY) Slice retained)
    {
        return translateErrors(() -> parseValue(value).retainUsers(parseValue(retained)))
                .map(rest -> Slices.wrappedBuffer(rest.getBytes()))
                .orElse(null);
    }

    @ScalarFunction("retention_split")
    @Description("Splits a value into one value for each shard")
    @SqlType("array(row(shard bigint, value varbinary))")
    public static Block split(@SqlType(StandardTypes.VARBINARY) Slice value, @SqlType(StandardTypes.BIGINT) long shardCount)
    {
        SortedMap<Long, UserSetValue> valuesByShard = translateErrors(() -> parseValue(value).splitByShard(UserKey.checkShardCount(shardCount)));
        RowBlockBuilder out = SHARD_VALUE_TYPE.createBlockBuilder(null, valuesByShard.size());
        valuesByShard.forEach((shard, shardValue) -> out.buildEntry(fields -> {
            BIGINT.writeLong(fields.get(0), shard);
            VARBINARY.writeSlice(fields.get(1), Slices.wrappedBuffer(shardValue.getBytes()));
        }));
        return out.build();
    }

    public static UserSetValue parseValue(Slice value)
    {
        return translateErrors(() -> UserSetValue.parse(value.getBytes()));
    }
}
