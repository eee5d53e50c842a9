package io.trinoretention.plugin.store;

import io.trinoretention.plugin.declaration.ResolvedSource;
import io.trinoretention.plugin.sql.Sql;
import io.trinoretention.plugin.view.ViewColumn;
import io.trinoretention.plugin.view.ViewQuery;

import java.util.List;
import java.util.UUID;

import static io.trino.spi.type.BooleanType.BOOLEAN;
import static io.trino.spi.type.VarcharType.VARCHAR;

/**
 * Where each user of the session property {@code erase} still is.
 */
public final class EraseCheckView
{
    private static final List<ViewColumn> COLUMNS = List.of(
            new ViewColumn("id", VARCHAR, "The id, as it was given"),
            new ViewColumn("is_in_store", BOOLEAN, "Whether the store has this user"),
            new ViewColumn("is_in_source", BOOLEAN, "Whether the source has events of this user, which a refresh can bring back"));

    private EraseCheckView() {}

    public static ViewQuery createQuery(StoreContext context)
    {
        ResolvedSource source = context.source();
        StoreTable store = context.requireStore(DeclarationChange.OPTIONS);
        List<String> ids = context.getErasedIds();
        List<Sql> keys = ids.stream()
                .map(id -> RawIds.parseKey(id, source.getIdKind()))
                .map(key -> key.map(value -> Sql.quoteLiteral(new UUID(value.getHigh(), value.getLow()).toString())).orElse(Sql.cast(Sql.NULL, VARCHAR)))
                .toList();
        boolean isVersion2 = store.getLayout() == StoreLayout.VERSION_2;
        Sql input = Sql.template(
                        """
                        WITH given AS (
                            SELECT id, CAST(key_text AS uuid) AS user_key
                            FROM UNNEST(${ids}, ${keys}) AS given (id, key_text))
                        SELECT
                            CAST(id AS varchar) AS id,
                            coalesce(user_key IN (
                                SELECT stored_key
                                FROM ${store}
                                CROSS JOIN UNNEST(ARRAY[${value_columns}]) AS stored (value)
                                CROSS JOIN UNNEST(retention_common_keys(value, ${users})) AS common (stored_key)), false) AS is_in_store,
                            coalesce(user_key IN (
                                SELECT DISTINCT retention_key(user_id)
                                FROM (
                                    ${rows})
                                WHERE retention_key(user_id) IN (SELECT user_key FROM given)), false) AS is_in_source
                        FROM given
                        """)
                .bind("ids", Sql.array(ids.stream().map(Sql::quoteLiteral).toList()))
                .bind("keys", Sql.array(keys))
                .bind("store", store.getName())
                .bind("value_columns", isVersion2 ? Sql.of("starts, returns, others") : Sql.of("start_activity, return_activity, amounts"))
                .bind("users", context.createErasedUsers().map(users -> Sql.literal(users.getBytes())).orElse(Sql.NULL))
                .bind("rows", new SourceScanBuilder(source).selectAllRows())
                .build();
        return new ViewQuery("Whether the store and the source have each user of the session property erase", COLUMNS, input);
    }
}
