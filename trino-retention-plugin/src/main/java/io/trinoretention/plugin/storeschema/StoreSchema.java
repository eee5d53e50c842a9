package io.trinoretention.plugin.storeschema;

import com.google.common.collect.ImmutableList;
import io.trinoretention.core.schema.ResultColumn;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.plugin.reader.TrinoTypes;
import io.trinoretention.plugin.sql.Sql;

import java.util.List;

import static io.trino.spi.type.BigintType.BIGINT;
import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.DateType.DATE;
import static io.trino.spi.type.VarbinaryType.VARBINARY;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * The columns of a store, layout version 2, and of the stages that write it. {@code docs/format.md} says which kind of row uses which.
 * A store's table has {@link #STORE_ROW}, a marker column and the segments, so only its last columns depend on the declaration.
 */
public final class StoreSchema
{
    public static final int VERSION = 2;

    public static final StoreColumn KIND = new StoreColumn("kind", VARCHAR);
    public static final StoreColumn SHARD = new StoreColumn("shard", BIGINT);
    public static final StoreColumn SHARD_COUNT = new StoreColumn("shard_count", BIGINT);
    public static final StoreColumn CHUNK = new StoreColumn("chunk", BIGINT);
    public static final StoreColumn EVENT_NAME = new StoreColumn("event_name", VARCHAR);
    // Not the names of version 1, so that the UPDATE of an old bin/refresh fails and does not erase in part
    public static final StoreColumn STARTS = new StoreColumn("starts", VARBINARY);
    public static final StoreColumn RETURNS = new StoreColumn("returns", VARBINARY);
    public static final StoreColumn AMOUNTS = new StoreColumn("amounts", VARBINARY);
    public static final StoreColumn OTHERS = new StoreColumn("others", VARBINARY);
    public static final StoreColumn EVENT_DAYS = new StoreColumn("event_days", VARBINARY);
    public static final StoreColumn EVENT_DETAILS = new StoreColumn("event_details", VARBINARY);
    public static final StoreColumn HAS_NAMES = new StoreColumn("has_names", BOOLEAN);
    public static final StoreColumn USER_IDS = new StoreColumn("user_ids", VARBINARY);
    public static final StoreColumn LEDGER = new StoreColumn("ledger", VARBINARY);
    public static final StoreColumn NEWEST_DAY = new StoreColumn("newest_day", DATE);
    public static final StoreColumn EVENT_SUMMARY = new StoreColumn("event_summary", VARBINARY);
    public static final StoreColumn OWNER = new StoreColumn("owner", VARCHAR);
    public static final StoreColumn DECLARATION = new StoreColumn("declaration", VARCHAR);
    public static final StoreColumn COUNTED_KIND = new StoreColumn("counted_kind", VARCHAR);
    public static final StoreColumn ROW_COUNT = new StoreColumn("row_count", BIGINT);

    /**
     * Between stages: a shard's plan, a batch, an id of release 0.2.0, a shard's report, or a partial result.
     */
    public static final StoreColumn PAYLOAD = new StoreColumn("payload", VARBINARY);

    /**
     * An expression that identifies a row's chunk among those of all shards.
     */
    public static final Sql CHUNK_ID = Sql.of("bitwise_left_shift(shard, 32) + chunk");

    /**
     * The columns in which rows of the kinds activity, events and ids hold their data.
     */
    public static final List<StoreColumn> CHUNK_DATA = List.of(EVENT_NAME, STARTS, RETURNS, AMOUNTS, OTHERS, EVENT_DAYS, EVENT_DETAILS, HAS_NAMES, USER_IDS);

    /**
     * The columns of a chunk's rows, which pass through the second stage unchanged.
     */
    public static final RowSchema CHUNK_ROW = RowSchema.of(List.of(KIND, SHARD, SHARD_COUNT, CHUNK), CHUNK_DATA);

    public static final RowSchema SHARD_INPUT = RowSchema.of(List.of(KIND, CHUNK, PAYLOAD), CHUNK_DATA);
    public static final RowSchema SHARD_OUTPUT = RowSchema.of(CHUNK_ROW.columns(), List.of(PAYLOAD));

    public static final RowSchema STORE_ROW = new RowSchema(ImmutableList.<StoreColumn>builder()
            .addAll(CHUNK_ROW.columns())
            .add(LEDGER, NEWEST_DAY, EVENT_SUMMARY, OWNER, DECLARATION, COUNTED_KIND, ROW_COUNT)
            .addAll(StoredViews.getResultColumns().stream().map(StoreSchema::toColumn).toList())
            .build());

    private StoreSchema() {}

    public static StoreColumn toColumn(ResultColumn column)
    {
        return new StoreColumn(column.name(), TrinoTypes.toTrinoType(column));
    }
}
