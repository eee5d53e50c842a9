package io.trinoretention.plugin.scalar;

import io.airlift.slice.Slice;
import io.airlift.slice.Slices;
import io.trino.spi.block.Block;
import io.trino.spi.block.BlockBuilder;
import io.trino.spi.function.ScalarFunction;
import io.trino.spi.function.SqlType;
import io.trino.spi.type.StandardTypes;
import io.trino.spi.type.UuidType;
import io.trinoretention.core.format.UserIdList;
import io.trinoretention.core.format.UserMerger;
import io.trinoretention.core.store.ledger.ImportedActivity;
import io.trinoretention.plugin.reader.TrinoTypes;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trinoretention.plugin.error.RetentionErrorCode.translateErrors;

/**
 * The hidden functions that read the users in a store's rows. They are free to change.
 */
public final class StoredUserFunctions
{
    private StoredUserFunctions() {}

    @ScalarFunction(value = "retention_stored_ids", hidden = true)
    @SqlType("array(varbinary)")
    public static Block listIds(@SqlType(StandardTypes.VARBINARY) Slice idList)
    {
        BlockBuilder ids = VARBINARY.createBlockBuilder(null, 0);
        translateErrors(() -> UserIdList.forEachId(idList.getBytes(), id -> VARBINARY.writeSlice(ids, Slices.wrappedBuffer(id))));
        return ids.build();
    }

    /**
     * Returns the keys of the users who are in both values.
     */
    @ScalarFunction(value = "retention_common_keys", hidden = true)
    @SqlType("array(uuid)")
    public static Block findCommonKeys(@SqlType(StandardTypes.VARBINARY) Slice left, @SqlType(StandardTypes.VARBINARY) Slice right)
    {
        BlockBuilder keys = UuidType.UUID.createBlockBuilder(null, 0);
        UserMerger merger = translateErrors(() -> new UserMerger(List.of(ValueFunctions.parseValue(left), ValueFunctions.parseValue(right))));
        while (merger.next()) {
            if (merger.getCursorCount() == 2) {
                UuidType.UUID.writeSlice(keys, TrinoTypes.toUuid(merger.getCursor(0).getKeyHigh(), merger.getCursor(0).getKeyLow()));
            }
        }
        return keys.build();
    }

    /**
     * Returns the days on which any user of imported activity is active.
     */
    @ScalarFunction(value = "retention_active_days", hidden = true)
    @SqlType("array(bigint)")
    public static Block listActiveDays(@SqlType(StandardTypes.VARBINARY) Slice activity)
    {
        return BlockValues.toArray(BIGINT, translateErrors(() -> ImportedActivity.listActiveDays(ValueFunctions.parseValue(activity))));
    }
}
