package io.trinoretention.plugin.store;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.reader.TrinoTypes;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.storeschema.RowKind;
import io.trinoretention.plugin.storeschema.StoreColumn;
import io.trinoretention.plugin.storeschema.StoreSchema;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import static io.trinoretention.core.RetentionException.invalidDeclaration;
import static io.trinoretention.plugin.storeschema.StoreSchema.AMOUNTS;
import static io.trinoretention.plugin.storeschema.StoreSchema.CHUNK;
import static io.trinoretention.plugin.storeschema.StoreSchema.KIND;
import static io.trinoretention.plugin.storeschema.StoreSchema.PAYLOAD;
import static io.trinoretention.plugin.storeschema.StoreSchema.RETURNS;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD_INPUT;
import static io.trinoretention.plugin.storeschema.StoreSchema.STARTS;

/**
 * Builds what a refresh reads from the store that it replaces, in any layout.
 */
record StoreInputBuilder(ResolvedSource source, StoreTable store)
{
    private static final List<String> HISTORY_KINDS = Stream.of(RowKind.LEDGER, RowKind.ACTIVITY, RowKind.EVENTS, RowKind.IDS)
            .map(RowKind::getSqlName)
            .toList();

    /**
     * Returns a query of one row with the ledger.
     *
     * @param checksHistory whether it also fails unless all rows that hold history are there
     */
    Sql selectLedger(boolean checksHistory)
    {
        if (store.getLayout() == StoreLayout.IMPORT) {
            return selectImportLedger();
        }
        boolean canCheck = checksHistory && store.getLayout() == StoreLayout.VERSION_2;
        return canCheck ? store.selectIfIntact(Sql.of("arbitrary(ledger)"), HISTORY_KINDS) : store.getData().selectLedger();
    }

    /**
     * Returns an expression for the shard count of this refresh. It never falls, so no shard outgrows its memory.
     */
    Sql getShardCount()
    {
        Sql declared = Sql.bigintLiteral(source.getDeclaration().getShardCount());
        if (store.getLayout() == StoreLayout.IMPORT) {
            return declared;
        }
        return Sql.template("(SELECT greatest(coalesce(max(${column}), 1), ${declared}) FROM ${store} WHERE kind = 'ledger')")
                .bind("column", store.getLayout() == StoreLayout.VERSION_1 ? Sql.of("shards") : StoreSchema.SHARD_COUNT.toSql())
                .bind("declared", declared)
                .bind("store", store.getName())
                .build();
    }

    /**
     * Returns queries of {@code task_shard}, {@link StoreSchema#SHARD_INPUT} and the segments.
     */
    List<Sql> selectShardInputs()
    {
        if (store.getLayout() == StoreLayout.VERSION_2) {
            return List.of(selectChunkRows());
        }
        List<Sql> inputs = new ArrayList<>();
        getReleasedValueColumns().forEach((name, column) -> inputs.add(selectReleasedValues(Sql.identifier(name), column)));
        if (source.getDeclaration().isEnabled(SourceProperty.KEEP_IDS) && store.hasColumn("user_id")) {
            inputs.add(selectReleasedIds());
        }
        return List.copyOf(inputs);
    }

    // A row goes to every shard whose keys overlap those of its own, which is one unless the count has grown
    private Sql selectChunkRows()
    {
        Map<StoreColumn, Sql> values = new HashMap<>();
        StoreSchema.CHUNK_DATA.forEach(column -> values.put(column, column.toSql()));
        values.put(KIND, KIND.toSql());
        values.put(CHUNK, StoreSchema.CHUNK_ID);
        return Sql.template(
                        """
                        SELECT
                            task_shard,
                            ${columns}${segments}
                        FROM (SELECT *, ${shard_count} AS new_shard_count FROM ${store} WHERE kind IN ('activity', 'events', 'ids'))
                        CROSS JOIN UNNEST(sequence(shard * new_shard_count / shard_count, ((shard + 1) * new_shard_count - 1) / shard_count))
                            AS task (task_shard)
                        """)
                .bind("columns", SHARD_INPUT.select(values))
                .bind("segments", store.selectSegments())
                .bind("shard_count", getShardCount())
                .bind("store", store.getName())
                .build();
    }

    private Sql selectReleasedValues(Sql storedColumn, StoreColumn column)
    {
        return Sql.template(
                        """
                        SELECT
                            task_shard,
                            ${columns}${aliases}
                        FROM (SELECT retention_split(${value}, ${shard_count}) AS pieces${segments} FROM ${store} WHERE ${value} IS NOT NULL)
                        CROSS JOIN UNNEST(pieces) AS task (task_shard, piece)
                        """)
                .bind("columns", SHARD_INPUT.select(Map.of(KIND, RowKind.RELEASED_VALUES.toSql(), column, Sql.of("piece"))))
                .bind("aliases", Sql.withLeadingCommas(source.getSegmentAliases()))
                .bind("value", storedColumn)
                .bind("shard_count", getShardCount())
                .bind("segments", store.selectSegments())
                .bind("store", store.getName())
                .build();
    }

    private Sql selectReleasedIds()
    {
        Sql id = Sql.cast(Sql.of("user_id"), source.getIdType());
        Sql rawId = RawIds.encode(id, TrinoTypes.toTypeName(source.getIdType()));
        return Sql.template(
                        """
                        SELECT
                            retention_shard(${id}, ${shard_count}) AS task_shard,
                            ${columns}${segments}
                        FROM ${store}
                        WHERE user_id IS NOT NULL
                        """)
                .bind("id", id)
                .bind("shard_count", getShardCount())
                .bind("columns", SHARD_INPUT.select(Map.of(KIND, RowKind.RELEASED_ID.toSql(), PAYLOAD, rawId)))
                .bind("segments", Sql.withLeadingCommas(Collections.nCopies(source.getSegments().size(), Sql.NULL)))
                .bind("store", store.getName())
                .build();
    }

    private Map<String, StoreColumn> getReleasedValueColumns()
    {
        if (store.getLayout() == StoreLayout.IMPORT && source.getDeclaration().getEventRoles().isSpecified()) {
            throw invalidDeclaration("Imported history has no event names, so start_events and return_events cannot tell its starts from its returns. " +
                    "Import it without them, with is_start and is_return if it has both, and declare them afterwards");
        }
        Map<String, StoreColumn> columns = new LinkedHashMap<>();
        columns.put("start_activity", STARTS);
        if (source.hasColumn(SourceProperty.IS_START)) {
            columns.put("return_activity", RETURNS);
        }
        if (source.hasColumn(SourceProperty.AMOUNT)) {
            if (store.getLayout() == StoreLayout.IMPORT) {
                throw invalidDeclaration("Imported history has no amounts, so its revenue would read as zero. " +
                        "Declare the source without amount, and a second one for revenue");
            }
            columns.put("amounts", AMOUNTS);
        }
        return columns;
    }

    private Sql selectImportLedger()
    {
        List<Sql> days = getReleasedValueColumns().keySet().stream()
                .map(column -> Sql.template("coalesce(retention_active_days(${column}), ARRAY[])").bind("column", Sql.identifier(column)).build())
                .toList();
        return Sql.template(
                        """
                        SELECT retention_import_ledger(array_agg(DISTINCT ARRAY[retention_partition(active.day, coalesce(${table_flag}, false))]))
                        FROM ${store}
                        CROSS JOIN UNNEST(${days}) AS active (day)
                        """)
                .bind("table_flag", source.findColumn(SourceProperty.TABLE_FLAG).map(column -> Sql.quoteIdentifier(column.name())).orElse(Sql.FALSE))
                .bind("store", store.getName())
                .bind("days", Sql.join(" || ", days))
                .build();
    }
}
