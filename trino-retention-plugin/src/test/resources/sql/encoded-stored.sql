-- retention_daily
SELECT
    cohort,
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_daily' AND (
        SELECT if(retention_check_store('retention_daily', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_daily', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_daily')));

-- retention_weekly
SELECT
    cohort,
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_weekly' AND (
        SELECT if(retention_check_store('retention_weekly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_weekly', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_weekly')));

-- retention_monthly
SELECT
    cohort,
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_monthly' AND (
        SELECT if(retention_check_store('retention_monthly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_monthly', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_monthly')));

-- growth_daily
SELECT
    period,
    active_users,
    new_users,
    retained_users,
    resurrected_users,
    churned_users,
    total_users,
    is_complete,
    active_users_7,
    active_users_28
FROM (
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete, active_users_7, active_users_28
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_daily' AND (
        SELECT if(retention_check_store('growth_daily', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_daily', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_daily')));

-- growth_weekly
SELECT
    period,
    active_users,
    new_users,
    retained_users,
    resurrected_users,
    churned_users,
    total_users,
    is_complete
FROM (
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_weekly' AND (
        SELECT if(retention_check_store('growth_weekly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_weekly', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_weekly')));

-- growth_monthly
SELECT
    period,
    active_users,
    new_users,
    retained_users,
    resurrected_users,
    churned_users,
    total_users,
    is_complete
FROM (
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_monthly' AND (
        SELECT if(retention_check_store('growth_monthly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_monthly', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_monthly')));

-- members
SELECT
    user_key,
    start_day,
    last_day,
    active_days,
    active_days_28
FROM (
    SELECT * FROM TABLE("retention".system.internal_users(
        source => TABLE(
            SELECT *, (
                SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), max(newest_day))
                FROM "iceberg"."app"."store"
                WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')) AS newest_day
            FROM (
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT shard, starts AS start_activity, returns AS return_activity, amounts
                    FROM "iceberg"."app"."store"
                    WHERE kind = 'activity' AND (
                        SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity'))))) PARTITION BY shard)));

-- health
SELECT
    day,
    events,
    skipped_events,
    is_expired,
    refreshed_at,
    rebuilt_at
FROM (
    SELECT *
    FROM UNNEST(retention_health((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (day, events, skipped_events, is_expired, refreshed_at, rebuilt_at));

-- status
SELECT
    true AS "has_store",
    newest_day,
    refreshed_at,
    rebuilt_at,
    archived_through,
    CAST(NULL AS date) AS "events_since"
FROM (
    SELECT *, (
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), max(newest_day))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')) AS newest_day
    FROM UNNEST(retention_status((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS status (refreshed_at, rebuilt_at, archived_through));

-- refreshes
SELECT
    refreshed_at,
    user_name,
    kind,
    partitions_read,
    rows_added,
    rows_removed,
    partitions_archived,
    users_erased
FROM (
    SELECT *
    FROM UNNEST(retention_refreshes((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (refreshed_at, user_name, kind, partitions_read, rows_added, rows_removed, partitions_archived, users_erased));

-- gaps
SELECT
    day
FROM (
    SELECT *
    FROM UNNEST(retention_gaps((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (day));

-- activity
SELECT
    shard,
    activity
FROM (
    SELECT shard, start_activity AS activity, amounts
    FROM (
        SELECT shard, starts AS start_activity, returns AS return_activity, amounts
        FROM "iceberg"."app"."store"
        WHERE kind = 'activity' AND (
            SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
            FROM "iceberg"."app"."store"
            WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity'))));

-- monthly_members
SELECT
    user_key,
    cohort,
    start_day,
    return_days,
    retained_offsets
FROM (
    SELECT * FROM TABLE("retention".system.internal_members(
        source => TABLE(
            SELECT *, (
                CAST(current_timestamp AT TIME ZONE '+14:00' AS date)) AS newest_day
            FROM (
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT shard, starts AS start_activity, returns AS return_activity, amounts
                    FROM "iceberg"."app"."store"
                    WHERE kind = 'activity' AND (
                        SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), true)
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity'))))) PARTITION BY shard,
        granularity => 'month',
        max_offset => 24,
        cohort_granularity => 'month',
        since => DATE '2024-01-01')));

-- user_ids fails: The view user_ids needs keep_ids = true in the declaration

-- declaration
SELECT
    CAST('"iceberg"."app"."store"' AS varchar) AS "store",
    CAST(NULL AS varchar) AS "is_start",
    CAST('context.user_id' AS varchar) AS "user_id",
    CAST('varchar' AS varchar) AS "id_type",
    CAST('first_time' AS varchar) AS "cohorts",
    30 AS "max_days",
    26 AS "max_weeks",
    24 AS "max_months"
FROM (
    VALUES 1);

-- first_load fails: The store iceberg.app.store exists, and a first load would lose its history. Read retention.encoded.refresh instead

-- refresh
SELECT
    coalesce(kind, task_kind) AS "kind",
    shard,
    shard_count,
    chunk,
    event_name,
    starts,
    returns,
    amounts,
    others,
    event_days,
    event_details,
    has_names,
    user_ids,
    ledger,
    newest_day,
    event_summary,
    if(kind = 'ledger', CAST('retention.encoded' AS varchar)) AS "owner",
    if(kind = 'ledger', CAST('CREATE SCHEMA retention.encoded WITH (
    source = ''hive.app.events'',
    user_id = ''context.user_id'',
    event_time = ''ts'',
    time_encoding = ''epoch_millis'',
    partition_columns = ARRAY[''year'', ''month'', ''day''],
    store = ''iceberg.app.store'',
    source_ttl = ''90d'',
    since = ''2024-01-01'')' AS varchar)) AS "declaration",
    counted_kind,
    row_count,
    cohort,
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    amount,
    cumulative_amount,
    initial_amount,
    kept_amount,
    lifetime_value,
    net_retention_rate,
    gross_retention_rate,
    period,
    active_users,
    new_users,
    retained_users,
    resurrected_users,
    churned_users,
    total_users,
    active_users_7,
    active_users_28,
    true AS "store_v2_b9e68e1bea_908ee8c806_73e086efb8"
FROM (
    WITH
        refresh_request (request) AS (
            VALUES X'045252455101075245465245534811726574656e74696f6e2e656e636f64656411726574656e74696f6e2e656e636f6465640f686976652e6170702e6576656e7473162279656172222c20226d6f6e7468222c202264617922030a6576656e745f74696d650274730d74696d655f656e636f64696e670c65706f63685f6d696c6c697307757365725f69640f636f6e746578742e757365725f696400000004444159535a0000000000002328e5d0'),
        stored_ledger (ledger) AS (
            SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')),
        shard_inputs AS (
            SELECT
                task_shard,
                CAST('batch' AS varchar) AS kind,
                CAST(NULL AS bigint) AS chunk,
                CAST(batch AS varbinary) AS payload,
                CAST(NULL AS varchar) AS event_name,
                CAST(NULL AS varbinary) AS starts,
                CAST(NULL AS varbinary) AS returns,
                CAST(NULL AS varbinary) AS amounts,
                CAST(NULL AS varbinary) AS others,
                CAST(NULL AS varbinary) AS event_days,
                CAST(NULL AS varbinary) AS event_details,
                CAST(NULL AS boolean) AS has_names,
                CAST(NULL AS varbinary) AS user_ids
            FROM (
                SELECT
                    task_shard,
                    retention_entries(user_id, event_time, partition_key, file_version, details) AS batches
                FROM (
                    SELECT *, coalesce(retention_shard(user_id, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '256') FROM "iceberg"."app"."store" WHERE kind = 'ledger')), 0) AS task_shard
                    FROM (
                        SELECT source.*
                        FROM (
                            SELECT
                                "context"."user_id" AS user_id,
                                coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                BIGINT '0' AS date_format,
                                "year" AS key_0,
                                "month" AS key_1,
                                "day" AS key_2
                            FROM "hive"."app"."events" AS "$source"
                            WHERE retention_partition(0, "year" IS NULL) >= 0) AS source
                        JOIN (
                            SELECT partition_id, key_0, key_1, key_2
                            FROM (
                                SELECT
                                    array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                                    array_agg(ROW(partition_id, key_0, key_1, key_2)) AS group_keys
                                FROM (
                                    SELECT partition_id, key_0, key_1, key_2, file_version, date_format, count(*) AS row_count
                                    FROM (
                                        SELECT
                                            "context"."user_id" AS user_id,
                                            coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                            ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                            CAST(NULL AS varchar) AS path,
                                            BIGINT '0' AS file_version,
                                            BIGINT '0' AS date_format,
                                            "year" AS key_0,
                                            "month" AS key_1,
                                            "day" AS key_2
                                        FROM "hive"."app"."events" AS "$source"
                                        WHERE (retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') IS NULL OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') < 1 OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') > 20000)
                                        UNION ALL
                                        SELECT source.*
                                        FROM (
                                            SELECT
                                                "context"."user_id" AS user_id,
                                                coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                                ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                                CAST(NULL AS varchar) AS path,
                                                BIGINT '0' AS file_version,
                                                BIGINT '0' AS date_format,
                                                "year" AS key_0,
                                                "month" AS key_1,
                                                "day" AS key_2
                                            FROM "hive"."app"."events" AS "$source"
                                            WHERE NOT ((retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') IS NULL OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') < 1 OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') > 20000))) AS source
                                        JOIN (
                                            SELECT format('%02d', year(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01'))) AS key_0, format('%02d', if(year(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')) = year(DATE '2024-10-04'), month(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')), 0)) AS key_1, format('%02d', if(date_trunc('month', date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')) = date_trunc('month', DATE '2024-10-04'), day(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')), 0)) AS key_2
                                            FROM (SELECT retention_first_day_to_count((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request)) AS first_day)
                                            WHERE first_day IS NOT NULL) AS bound
                                        ON source.key_0 >= bound.key_0 AND source.key_1 >= bound.key_1 AND source.key_2 >= bound.key_2)
                                    GROUP BY partition_id, key_0, key_1, key_2, file_version, date_format))
                            CROSS JOIN UNNEST(group_keys, retention_select_groups((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request), groups))
                                AS counted (partition_id, key_0, key_1, key_2, is_selected)
                            WHERE is_selected
                            GROUP BY partition_id, key_0, key_1, key_2) AS changed
                        ON source.partition_id = changed.partition_id AND source.key_0 = changed.key_0 AND source.key_1 = changed.key_1 AND source.key_2 = changed.key_2
                        UNION ALL
                        SELECT
                            "context"."user_id" AS user_id,
                            coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                            ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                            CAST(NULL AS varchar) AS path,
                            BIGINT '0' AS file_version,
                            BIGINT '0' AS date_format,
                            "year" AS key_0,
                            "month" AS key_1,
                            "day" AS key_2
                        FROM "hive"."app"."events" AS "$source"
                        WHERE "year" IS NULL OR "month" IS NULL OR "day" IS NULL))
                GROUP BY task_shard)
            CROSS JOIN UNNEST(batches) AS task (batch)
            UNION ALL
            SELECT
                task_shard,
                kind,
                CAST(bitwise_left_shift(shard, 32) + chunk AS bigint) AS chunk,
                CAST(NULL AS varbinary) AS payload,
                event_name,
                starts,
                returns,
                amounts,
                others,
                event_days,
                event_details,
                has_names,
                user_ids
            FROM (SELECT *, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '256') FROM "iceberg"."app"."store" WHERE kind = 'ledger') AS new_shard_count FROM "iceberg"."app"."store" WHERE kind IN ('activity', 'events', 'ids'))
            CROSS JOIN UNNEST(sequence(shard * new_shard_count / shard_count, ((shard + 1) * new_shard_count - 1) / shard_count))
                AS task (task_shard)
            UNION ALL
            SELECT
                ordinal - 1 AS task_shard,
                CAST('plan' AS varchar) AS kind,
                CAST(NULL AS bigint) AS chunk,
                CAST(plan AS varbinary) AS payload,
                CAST(NULL AS varchar) AS event_name,
                CAST(NULL AS varbinary) AS starts,
                CAST(NULL AS varbinary) AS returns,
                CAST(NULL AS varbinary) AS amounts,
                CAST(NULL AS varbinary) AS others,
                CAST(NULL AS varbinary) AS event_days,
                CAST(NULL AS varbinary) AS event_details,
                CAST(NULL AS boolean) AS has_names,
                CAST(NULL AS varbinary) AS user_ids
            FROM (
                SELECT retention_shard_plans((
                    SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
                    FROM "iceberg"."app"."store"
                    WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), (SELECT request FROM refresh_request), groups, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '256') FROM "iceberg"."app"."store" WHERE kind = 'ledger')) AS plans
                FROM (
                    SELECT
                        array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                        array_agg(ROW(partition_id, key_0, key_1, key_2)) AS group_keys
                    FROM (
                        SELECT partition_id, key_0, key_1, key_2, file_version, date_format, count(*) AS row_count
                        FROM (
                            SELECT
                                "context"."user_id" AS user_id,
                                coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                BIGINT '0' AS date_format,
                                "year" AS key_0,
                                "month" AS key_1,
                                "day" AS key_2
                            FROM "hive"."app"."events" AS "$source"
                            WHERE (retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') IS NULL OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') < 1 OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') > 20000)
                            UNION ALL
                            SELECT source.*
                            FROM (
                                SELECT
                                    "context"."user_id" AS user_id,
                                    coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                    ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                    retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                    retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                    CAST(NULL AS varchar) AS path,
                                    BIGINT '0' AS file_version,
                                    BIGINT '0' AS date_format,
                                    "year" AS key_0,
                                    "month" AS key_1,
                                    "day" AS key_2
                                FROM "hive"."app"."events" AS "$source"
                                WHERE NOT ((retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') IS NULL OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') < 1 OR retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day') > 20000))) AS source
                            JOIN (
                                SELECT format('%02d', year(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01'))) AS key_0, format('%02d', if(year(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')) = year(DATE '2024-10-04'), month(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')), 0)) AS key_1, format('%02d', if(date_trunc('month', date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')) = date_trunc('month', DATE '2024-10-04'), day(date_add('day', greatest(first_day - 0, 0), DATE '1970-01-01')), 0)) AS key_2
                                FROM (SELECT retention_first_day_to_count((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request)) AS first_day)
                                WHERE first_day IS NOT NULL) AS bound
                            ON source.key_0 >= bound.key_0 AND source.key_1 >= bound.key_1 AND source.key_2 >= bound.key_2)
                        GROUP BY partition_id, key_0, key_1, key_2, file_version, date_format)))
            CROSS JOIN UNNEST(plans) WITH ORDINALITY AS task (plan, ordinal)),
        shard_outputs AS (
            SELECT * FROM TABLE("retention".system.internal_refresh_shard(
                source => TABLE(shard_inputs) PARTITION BY task_shard,
                max_offsets => ARRAY[30, 26, 24], id_kind => 'text', has_roles => false, has_event_names => false, keeps_ids => false, since => DATE '2024-01-01')))
    SELECT * FROM TABLE("retention".system.internal_store_rows(
        source => TABLE(
            SELECT
                kind AS task_kind, event_name AS task_name,
                if(event_name IS NULL, shard, shard / 256) AS task_shard,
                kind, shard, shard_count, chunk, event_name, starts, returns, amounts, others, event_days, event_details, has_names, user_ids, payload
            FROM shard_outputs) PARTITION BY (task_kind, task_name, task_shard))));

-- rebuild
SELECT
    coalesce(kind, task_kind) AS "kind",
    shard,
    shard_count,
    chunk,
    event_name,
    starts,
    returns,
    amounts,
    others,
    event_days,
    event_details,
    has_names,
    user_ids,
    ledger,
    newest_day,
    event_summary,
    if(kind = 'ledger', CAST('retention.encoded' AS varchar)) AS "owner",
    if(kind = 'ledger', CAST('CREATE SCHEMA retention.encoded WITH (
    source = ''hive.app.events'',
    user_id = ''context.user_id'',
    event_time = ''ts'',
    time_encoding = ''epoch_millis'',
    partition_columns = ARRAY[''year'', ''month'', ''day''],
    store = ''iceberg.app.store'',
    source_ttl = ''90d'',
    since = ''2024-01-01'')' AS varchar)) AS "declaration",
    counted_kind,
    row_count,
    cohort,
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    amount,
    cumulative_amount,
    initial_amount,
    kept_amount,
    lifetime_value,
    net_retention_rate,
    gross_retention_rate,
    period,
    active_users,
    new_users,
    retained_users,
    resurrected_users,
    churned_users,
    total_users,
    active_users_7,
    active_users_28,
    true AS "store_v2_b9e68e1bea_908ee8c806_73e086efb8"
FROM (
    WITH
        refresh_request (request) AS (
            VALUES X'0452524551010752454255494c4411726574656e74696f6e2e656e636f64656411726574656e74696f6e2e656e636f6465640f686976652e6170702e6576656e7473162279656172222c20226d6f6e7468222c202264617922030a6576656e745f74696d650274730d74696d655f656e636f64696e670c65706f63685f6d696c6c697307757365725f69640f636f6e746578742e757365725f696400000004444159535a00000000000028d563bf'),
        stored_ledger (ledger) AS (
            SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')),
        shard_inputs AS (
            SELECT
                task_shard,
                CAST('batch' AS varchar) AS kind,
                CAST(NULL AS bigint) AS chunk,
                CAST(batch AS varbinary) AS payload,
                CAST(NULL AS varchar) AS event_name,
                CAST(NULL AS varbinary) AS starts,
                CAST(NULL AS varbinary) AS returns,
                CAST(NULL AS varbinary) AS amounts,
                CAST(NULL AS varbinary) AS others,
                CAST(NULL AS varbinary) AS event_days,
                CAST(NULL AS varbinary) AS event_details,
                CAST(NULL AS boolean) AS has_names,
                CAST(NULL AS varbinary) AS user_ids
            FROM (
                SELECT
                    task_shard,
                    retention_entries(user_id, event_time, partition_key, file_version, details) AS batches
                FROM (
                    SELECT *, coalesce(retention_shard(user_id, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '256') FROM "iceberg"."app"."store" WHERE kind = 'ledger')), 0) AS task_shard
                    FROM (
                        SELECT source.*
                        FROM (
                            SELECT
                                "context"."user_id" AS user_id,
                                coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                BIGINT '0' AS date_format,
                                "year" AS key_0,
                                "month" AS key_1,
                                "day" AS key_2
                            FROM "hive"."app"."events" AS "$source"
                            WHERE retention_partition(0, "year" IS NULL) >= 0) AS source
                        JOIN (
                            SELECT partition_id, key_0, key_1, key_2
                            FROM (
                                SELECT
                                    array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                                    array_agg(ROW(partition_id, key_0, key_1, key_2)) AS group_keys
                                FROM (
                                    SELECT partition_id, key_0, key_1, key_2, file_version, date_format, count(*) AS row_count
                                    FROM (
                                        SELECT
                                            "context"."user_id" AS user_id,
                                            coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                            ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                            CAST(NULL AS varchar) AS path,
                                            BIGINT '0' AS file_version,
                                            BIGINT '0' AS date_format,
                                            "year" AS key_0,
                                            "month" AS key_1,
                                            "day" AS key_2
                                        FROM "hive"."app"."events" AS "$source"
                                        WHERE retention_partition(0, "year" IS NULL) >= 0)
                                    GROUP BY partition_id, key_0, key_1, key_2, file_version, date_format))
                            CROSS JOIN UNNEST(group_keys, retention_select_groups((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request), groups))
                                AS counted (partition_id, key_0, key_1, key_2, is_selected)
                            WHERE is_selected
                            GROUP BY partition_id, key_0, key_1, key_2) AS changed
                        ON source.partition_id = changed.partition_id AND source.key_0 = changed.key_0 AND source.key_1 = changed.key_1 AND source.key_2 = changed.key_2
                        UNION ALL
                        SELECT
                            "context"."user_id" AS user_id,
                            coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                            ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                            retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                            CAST(NULL AS varchar) AS path,
                            BIGINT '0' AS file_version,
                            BIGINT '0' AS date_format,
                            "year" AS key_0,
                            "month" AS key_1,
                            "day" AS key_2
                        FROM "hive"."app"."events" AS "$source"
                        WHERE "year" IS NULL OR "month" IS NULL OR "day" IS NULL))
                GROUP BY task_shard)
            CROSS JOIN UNNEST(batches) AS task (batch)
            UNION ALL
            SELECT
                task_shard,
                kind,
                CAST(bitwise_left_shift(shard, 32) + chunk AS bigint) AS chunk,
                CAST(NULL AS varbinary) AS payload,
                event_name,
                starts,
                returns,
                amounts,
                others,
                event_days,
                event_details,
                has_names,
                user_ids
            FROM (SELECT *, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '256') FROM "iceberg"."app"."store" WHERE kind = 'ledger') AS new_shard_count FROM "iceberg"."app"."store" WHERE kind IN ('activity', 'events', 'ids'))
            CROSS JOIN UNNEST(sequence(shard * new_shard_count / shard_count, ((shard + 1) * new_shard_count - 1) / shard_count))
                AS task (task_shard)
            UNION ALL
            SELECT
                ordinal - 1 AS task_shard,
                CAST('plan' AS varchar) AS kind,
                CAST(NULL AS bigint) AS chunk,
                CAST(plan AS varbinary) AS payload,
                CAST(NULL AS varchar) AS event_name,
                CAST(NULL AS varbinary) AS starts,
                CAST(NULL AS varbinary) AS returns,
                CAST(NULL AS varbinary) AS amounts,
                CAST(NULL AS varbinary) AS others,
                CAST(NULL AS varbinary) AS event_days,
                CAST(NULL AS varbinary) AS event_details,
                CAST(NULL AS boolean) AS has_names,
                CAST(NULL AS varbinary) AS user_ids
            FROM (
                SELECT retention_shard_plans((
                    SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
                    FROM "iceberg"."app"."store"
                    WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), (SELECT request FROM refresh_request), groups, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '256') FROM "iceberg"."app"."store" WHERE kind = 'ledger')) AS plans
                FROM (
                    SELECT
                        array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                        array_agg(ROW(partition_id, key_0, key_1, key_2)) AS group_keys
                    FROM (
                        SELECT partition_id, key_0, key_1, key_2, file_version, date_format, count(*) AS row_count
                        FROM (
                            SELECT
                                "context"."user_id" AS user_id,
                                coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                                ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                                retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                BIGINT '0' AS date_format,
                                "year" AS key_0,
                                "month" AS key_1,
                                "day" AS key_2
                            FROM "hive"."app"."events" AS "$source"
                            WHERE retention_partition(0, "year" IS NULL) >= 0)
                        GROUP BY partition_id, key_0, key_1, key_2, file_version, date_format)))
            CROSS JOIN UNNEST(plans) WITH ORDINALITY AS task (plan, ordinal)),
        shard_outputs AS (
            SELECT * FROM TABLE("retention".system.internal_refresh_shard(
                source => TABLE(shard_inputs) PARTITION BY task_shard,
                max_offsets => ARRAY[30, 26, 24], id_kind => 'text', has_roles => false, has_event_names => false, keeps_ids => false, since => DATE '2024-01-01')))
    SELECT * FROM TABLE("retention".system.internal_store_rows(
        source => TABLE(
            SELECT
                kind AS task_kind, event_name AS task_name,
                if(event_name IS NULL, shard, shard / 256) AS task_shard,
                kind, shard, shard_count, chunk, event_name, starts, returns, amounts, others, event_days, event_details, has_names, user_ids, payload
            FROM shard_outputs) PARTITION BY (task_kind, task_name, task_shard))));

-- reload fails: This view needs a session property, as in SET SESSION retention.reload = '2024-03-02..2024-03-09'

-- erase fails: This view needs a session property, as in SET SESSION retention.erase = ARRAY['one-id', 'another-id']

-- erase_check fails: This view needs a session property, as in SET SESSION retention.erase = ARRAY['one-id', 'another-id']

-- pending
SELECT
    day,
    stored_rows,
    source_rows,
    action
FROM (
    SELECT pending.*
    FROM (
        SELECT retention_pending((
            SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), X'045252455101075245465245534811726574656e74696f6e2e656e636f64656411726574656e74696f6e2e656e636f6465640f686976652e6170702e6576656e7473162279656172222c20226d6f6e7468222c202264617922030a6576656e745f74696d650274730d74696d655f656e636f64696e670c65706f63685f6d696c6c697307757365725f69640f636f6e746578742e757365725f696400000004444159535a0000000000002328e5d0', groups) AS changes
        FROM (
            SELECT
                array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                array_agg(ROW(partition_id, key_0, key_1, key_2)) AS group_keys
            FROM (
                SELECT partition_id, key_0, key_1, key_2, file_version, date_format, count(*) AS row_count
                FROM (
                    SELECT
                        "context"."user_id" AS user_id,
                        coalesce(try(retention_decode_time("ts", 'epoch_millis', 'ts')), if(retention_key("context"."user_id") IS NOT NULL, retention_decode_time("ts", 'epoch_millis', 'ts'))) AS event_time,
                        ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                        retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) * 32 + BIGINT '0' AS partition_key,
                        retention_partition(coalesce(retention_partition_day(retention_partition_part("year", 'year'), retention_partition_part("month", 'month'), retention_partition_part("day", 'day'), 'year, month, day'), 0), false) AS partition_id,
                        CAST(NULL AS varchar) AS path,
                        BIGINT '0' AS file_version,
                        BIGINT '0' AS date_format,
                        "year" AS key_0,
                        "month" AS key_1,
                        "day" AS key_2
                    FROM "hive"."app"."events" AS "$source"
                    WHERE retention_partition(0, "year" IS NULL) >= 0)
                GROUP BY partition_id, key_0, key_1, key_2, file_version, date_format)))
    CROSS JOIN UNNEST(changes) AS pending (day, table_flag, stored_rows, source_rows, action));

-- report
SELECT
    message
FROM (
    SELECT *
    FROM UNNEST(retention_report((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_b9e68e1bea_908ee8c806_73e086efb8), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (message));
