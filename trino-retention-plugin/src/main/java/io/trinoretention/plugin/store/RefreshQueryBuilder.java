package io.trinoretention.plugin.store;

import com.google.common.collect.Streams;
import io.trinoretention.core.analysis.CommonParameters;
import io.trinoretention.core.analysis.Parameter;
import io.trinoretention.core.store.StoredViews;
import io.trinoretention.core.store.ledger.Ledger;
import io.trinoretention.core.store.ledger.RefreshKind;
import io.trinoretention.core.store.plan.RefreshRequest;
import io.trinoretention.core.store.plan.RefreshScope;
import io.trinoretention.plugin.declaration.AnalysisCallBuilder;
import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.declaration.SourceProperty;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.storeschema.RowKind;
import io.trinoretention.plugin.storeschema.StoreColumn;
import io.trinoretention.plugin.storeschema.StoreSchema;
import io.trinoretention.plugin.tablefunction.RefreshShardFunction;
import io.trinoretention.plugin.tablefunction.StoreRowsFunction;
import io.trinoretention.plugin.view.ViewColumn;
import io.trinoretention.plugin.view.ViewQuery;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trinoretention.plugin.storeschema.StoreSchema.KIND;
import static io.trinoretention.plugin.storeschema.StoreSchema.PAYLOAD;
import static io.trinoretention.plugin.storeschema.StoreSchema.SHARD_INPUT;
import static java.util.Objects.requireNonNull;

/**
 * Builds the query of a store's next content. Trino runs a WITH query again at each mention, so the scan is mentioned once, and all else follows from its rows:
 * <pre>
 * count partitions -> plan -> scan what has changed -> each shard, with its stored rows -> each kind of row
 * </pre>
 */
final class RefreshQueryBuilder
{
    // The lists of a name in so many shards are written together, so that a query for a few names skips most pages of the files
    private static final int SHARDS_PER_RUN = 256;
    private static final Sql LEDGER = Sql.of("(SELECT ledger FROM stored_ledger)");
    private static final Sql REQUEST = Sql.of("(SELECT request FROM refresh_request)");

    private final ResolvedSource source;
    private final Optional<StoreInputBuilder> store;
    private final RefreshRequest request;
    private final long expiryDay;
    private final SourceScanBuilder scan;
    private final Sql segments;

    RefreshQueryBuilder(ResolvedSource source, Optional<StoreTable> store, RefreshRequest request, Instant now)
    {
        this.source = requireNonNull(source, "source is null");
        this.store = store.map(table -> new StoreInputBuilder(source, table));
        this.request = requireNonNull(request, "request is null");
        // a rebuild counts every partition
        this.expiryDay = request.kind() == RefreshKind.REBUILD ? Ledger.NO_EXPIRY : request.getExpiryDay(RefreshScope.toUtcDay(now));
        this.scan = new SourceScanBuilder(source);
        this.segments = Sql.withLeadingCommas(source.getSegmentAliases());
    }

    ViewQuery createQuery(String comment)
    {
        AnalysisCallBuilder calls = new AnalysisCallBuilder(source);
        List<Parameter<?>> segmentBy = List.of(CommonParameters.SEGMENT_BY);
        Sql query = Sql.template(
                        """
                        WITH
                            refresh_request (request) AS (
                                VALUES ${request}),
                            stored_ledger (ledger) AS (
                                ${ledger}),
                            shard_inputs AS (
                                ${shard_inputs}),
                            shard_outputs AS (
                                SELECT * FROM TABLE(${refresh_shard}(
                                    source => TABLE(shard_inputs) PARTITION BY task_shard,
                                    ${settings}${options}${event_roles}${segment_by})))
                        SELECT * FROM TABLE(${store_rows}(
                            source => TABLE(
                                SELECT
                                    kind AS task_kind, event_name AS task_name,
                                    if(event_name IS NULL, shard, shard / ${shards_per_run}) AS task_shard,
                                    ${shard_output}${segments}
                                FROM shard_outputs) PARTITION BY (task_kind, task_name, task_shard)${segment_by}))
                        """)
                .bind("request", Sql.literal(request.serialize()))
                .bind("ledger", selectLedger(false))
                .bind("shard_inputs", Sql.join("\nUNION ALL\n", selectShardInputs()))
                .bind("refresh_shard", source.getFunctionName(RefreshShardFunction.NAME))
                .bind("settings", createSettings())
                .bind("options", Sql.withLeadingCommas(calls.createOptionArguments(StoredViews.OPTIONS)))
                .bind("event_roles", Sql.withLeadingCommas(calls.createEventRoleArguments()))
                .bind("segment_by", Sql.withLeadingCommas(calls.createOptionArguments(segmentBy)))
                .bind("store_rows", source.getFunctionName(StoreRowsFunction.NAME))
                .bind("shards_per_run", Sql.literal(SHARDS_PER_RUN))
                .bind("shard_output", StoreSchema.SHARD_OUTPUT.selectAll())
                .bind("segments", segments)
                .build();
        return new ViewQuery(comment, createColumns(), query);
    }

    private List<ViewColumn> createColumns()
    {
        Map<StoreColumn, Sql> expressions = Map.of(
                KIND, Sql.of("coalesce(kind, task_kind)"),
                StoreSchema.OWNER, selectInLedgerRow(request.definition().owner()),
                StoreSchema.DECLARATION, selectInLedgerRow(source.getDeclaration().toCreateStatement(source.getSchema())));
        String comment = "A column of the store";
        List<ViewColumn> columns = new ArrayList<>();
        for (StoreColumn column : StoreSchema.STORE_ROW.columns()) {
            columns.add(new ViewColumn(column.name(), column.type(), comment, expressions.getOrDefault(column, column.toSql())));
        }
        columns.add(new ViewColumn(new StoreFingerprints(source).getMarkerColumnName(), BOOLEAN, comment, Sql.TRUE));
        Streams.forEachPair(source.getSegments().stream(), source.getSegmentAliases().stream(), (segment, alias) -> {
            columns.add(new ViewColumn(StoreFingerprints.getSegmentColumnName(segment.name()), segment.type(), comment, alias));
        });
        return columns;
    }

    private static Sql selectInLedgerRow(String text)
    {
        return Sql.template("if(kind = 'ledger', CAST(${text} AS varchar))").bind("text", Sql.quoteLiteral(text)).build();
    }

    private Sql createSettings()
    {
        return Sql.template("max_offsets => ${max_offsets}, id_kind => ${id_kind}, has_roles => ${roles}, has_event_names => ${names}, keeps_ids => ${ids}")
                .bind("max_offsets", Sql.array(source.getDeclaration().getMaxOffsets().stream().map(Sql::literal).toList()))
                .bind("id_kind", Sql.quoteLiteral(source.getIdKind().getSqlName()))
                .bind("roles", Sql.literal(source.hasRoles()))
                .bind("names", Sql.literal(source.hasColumn(SourceProperty.EVENT_NAME)))
                .bind("ids", Sql.literal(request.definition().keepsIds()))
                .build();
    }

    private Sql selectLedger(boolean checksHistory)
    {
        return store.map(table -> table.selectLedger(checksHistory))
                .orElseGet(() -> Sql.template("VALUES ${ledger}").bind("ledger", Sql.literal(Ledger.EMPTY.serialize())).build());
    }

    private Sql getShardCount()
    {
        return store.map(StoreInputBuilder::getShardCount).orElse(Sql.bigintLiteral(source.getDeclaration().getShardCount()));
    }

    private List<Sql> selectShardInputs()
    {
        List<Sql> inputs = new ArrayList<>();
        switch (request.kind()) {
            case FIRST_LOAD -> inputs.add(selectBatches(scan.selectAllRows()));
            case REFRESH, REBUILD, RELOAD, MIGRATION -> inputs.add(selectBatches(scan.selectChangedRows(expiryDay, LEDGER, REQUEST)));
            case ERASE -> {}
        }
        store.ifPresent(table -> inputs.addAll(table.selectShardInputs()));
        inputs.add(selectPlans());
        return inputs;
    }

    private Sql selectPlans()
    {
        boolean countsSource = request.kind() != RefreshKind.FIRST_LOAD && request.kind() != RefreshKind.ERASE;
        return Sql.template(
                        """
                        SELECT
                            ordinal - 1 AS task_shard,
                            ${columns}${segments}
                        FROM (
                            SELECT retention_shard_plans((
                                ${ledger}), ${request}, groups, ${shard_count}) AS plans
                            FROM (
                                ${groups}))
                        CROSS JOIN UNNEST(plans) WITH ORDINALITY AS task (plan, ordinal)
                        """)
                .bind("columns", SHARD_INPUT.select(Map.of(KIND, RowKind.PLAN.toSql(), PAYLOAD, Sql.of("plan"))))
                .bind("segments", Sql.withLeadingCommas(Collections.nCopies(source.getSegments().size(), Sql.NULL)))
                .bind("ledger", selectLedger(true))
                .bind("request", REQUEST)
                .bind("shard_count", getShardCount())
                .bind("groups", countsSource ? scan.selectGroups(expiryDay, LEDGER, REQUEST) : Sql.of("SELECT CAST(NULL AS array(array(bigint))) AS groups"))
                .build();
    }

    private Sql selectBatches(Sql rows)
    {
        return Sql.template(
                        """
                        SELECT
                            task_shard,
                            ${columns}${segments}
                        FROM (
                            SELECT
                                task_shard${segments},
                                retention_entries(user_id, event_time, partition_key, file_version, details) AS batches
                            FROM (
                                SELECT *, coalesce(retention_shard(user_id, ${shard_count}), 0) AS task_shard
                                FROM (
                                    ${rows}))
                            GROUP BY task_shard${segments})
                        CROSS JOIN UNNEST(batches) AS task (batch)
                        """)
                .bind("columns", SHARD_INPUT.select(Map.of(KIND, RowKind.BATCH.toSql(), PAYLOAD, Sql.of("batch"))))
                .bind("segments", segments)
                .bind("shard_count", getShardCount())
                .bind("rows", rows)
                .build();
    }
}
