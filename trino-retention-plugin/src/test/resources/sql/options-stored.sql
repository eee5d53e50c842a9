-- retention_daily
SELECT
    cohort,
    segment_0 AS "sales region",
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
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete, amount, cumulative_amount, initial_amount, kept_amount, lifetime_value, net_retention_rate, gross_retention_rate, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_daily' AND (
        SELECT if(retention_check_store('retention_daily', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_daily', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_daily')));

-- retention_weekly
SELECT
    cohort,
    segment_0 AS "sales region",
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
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete, amount, cumulative_amount, initial_amount, kept_amount, lifetime_value, net_retention_rate, gross_retention_rate, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_weekly' AND (
        SELECT if(retention_check_store('retention_weekly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_weekly', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_weekly')));

-- retention_monthly
SELECT
    cohort,
    segment_0 AS "sales region",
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
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete, amount, cumulative_amount, initial_amount, kept_amount, lifetime_value, net_retention_rate, gross_retention_rate, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_monthly' AND (
        SELECT if(retention_check_store('retention_monthly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_monthly', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_monthly')));

-- growth_daily
SELECT
    period,
    segment_0 AS "sales region",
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
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete, active_users_7, active_users_28, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_daily' AND (
        SELECT if(retention_check_store('growth_daily', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_daily', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_daily')));

-- growth_weekly
SELECT
    period,
    segment_0 AS "sales region",
    active_users,
    new_users,
    retained_users,
    resurrected_users,
    churned_users,
    total_users,
    is_complete
FROM (
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_weekly' AND (
        SELECT if(retention_check_store('growth_weekly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_weekly', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_weekly')));

-- growth_monthly
SELECT
    period,
    segment_0 AS "sales region",
    active_users,
    new_users,
    retained_users,
    resurrected_users,
    churned_users,
    total_users,
    is_complete
FROM (
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_monthly' AND (
        SELECT if(retention_check_store('growth_monthly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_monthly', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_monthly')));

-- revenue_monthly
SELECT
    period,
    segment_0 AS "sales region",
    opening_amount,
    new_amount,
    reactivated_amount,
    expansion_amount,
    contraction_amount,
    churned_amount,
    closing_amount,
    is_complete,
    year_ago_amount,
    year_net_amount,
    year_kept_amount
FROM (
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.internal_revenue_by_shard(
            source => TABLE(
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT shard, starts AS start_activity, returns AS return_activity, amounts, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
                    FROM "iceberg"."app"."store"
                    WHERE kind = 'activity' AND (
                        SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity')))) PARTITION BY shard,
            segment_by => DESCRIPTOR(segment_0),
            week_start => 'sunday',
            whole_days_in => 'Asia/Shanghai',
            amount => DESCRIPTOR(amounts)))))));

-- members
SELECT
    user_key,
    segment_0 AS "sales region",
    start_day,
    last_day,
    active_days,
    active_days_28,
    amount
FROM (
    SELECT * FROM TABLE("retention".system.internal_users(
        source => TABLE(
            SELECT *, (
                SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), max(newest_day))
                FROM "iceberg"."app"."store"
                WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')) AS newest_day
            FROM (
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT shard, starts AS start_activity, returns AS return_activity, amounts, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
                    FROM "iceberg"."app"."store"
                    WHERE kind = 'activity' AND (
                        SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity'))))) PARTITION BY shard,
        segment_by => DESCRIPTOR(segment_0),
        amount => DESCRIPTOR(amounts))));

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
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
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
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), max(newest_day))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')) AS newest_day
    FROM UNNEST(retention_status((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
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
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (refreshed_at, user_name, kind, partitions_read, rows_added, rows_removed, partitions_archived, users_erased));

-- gaps
SELECT
    day
FROM (
    SELECT *
    FROM UNNEST(retention_gaps((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (day));

-- activity
SELECT
    shard,
    segment_0 AS "sales region",
    start_activity,
    return_activity,
    amounts AS "amount"
FROM (
    SELECT shard, segment_0, start_activity, return_activity, amounts
    FROM (
        SELECT shard, starts AS start_activity, returns AS return_activity, amounts, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
        FROM "iceberg"."app"."store"
        WHERE kind = 'activity' AND (
            SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
            FROM "iceberg"."app"."store"
            WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity'))));

-- monthly_members
SELECT
    user_key,
    cohort,
    segment_0 AS "sales region",
    start_day,
    return_days,
    retained_offsets,
    amount
FROM (
    SELECT * FROM TABLE("retention".system.internal_members(
        source => TABLE(
            SELECT *, (
                SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), max(newest_day))
                FROM "iceberg"."app"."store"
                WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')) AS newest_day
            FROM (
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT shard, starts AS start_activity, returns AS return_activity, amounts, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
                    FROM "iceberg"."app"."store"
                    WHERE kind = 'activity' AND (
                        SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity'))))) PARTITION BY shard,
        granularity => 'month',
        max_offset => 24,
        segment_by => DESCRIPTOR(segment_0),
        mode => 'streak',
        week_start => 'sunday',
        cohort_granularity => 'month',
        amount => DESCRIPTOR(amounts),
        whole_days_in => 'Asia/Shanghai')));

-- user_ids
SELECT
    retention_key(user_id) AS "user_key",
    user_id
FROM (
    SELECT from_utf8(id) AS user_id
    FROM (
        SELECT user_ids, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
        FROM "iceberg"."app"."store"
        WHERE kind = 'ids' AND (
            SELECT if(retention_check_store('ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), true)
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ids')))
    CROSS JOIN UNNEST(retention_stored_ids(user_ids)) AS ids (id));

-- declaration
SELECT
    CAST('"iceberg"."app"."store"' AS varchar) AS "store",
    CAST('is_start' AS varchar) AS "is_start",
    CAST('customer' AS varchar) AS "user_id",
    CAST('varchar' AS varchar) AS "id_type",
    CAST('first_time' AS varchar) AS "cohorts",
    30 AS "max_days",
    26 AS "max_weeks",
    24 AS "max_months"
FROM (
    VALUES 1);

-- first_load fails: The store iceberg.app.store exists, and a first load would lose its history. Read retention.options.refresh instead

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
    if(kind = 'ledger', CAST('retention.options' AS varchar)) AS "owner",
    if(kind = 'ledger', CAST('CREATE SCHEMA retention.options WITH (
    source = ''hive.app.events'',
    user_id = ''customer'',
    amount = ''price'',
    segments = ARRAY[''Sales Region''],
    time_zone = ''Asia/Shanghai'',
    partition_column = ''dt'',
    table_flag = ''is_order'',
    whole_days = true,
    store = ''iceberg.app.store'',
    keep_ids = true,
    mode = ''streak'',
    week_start = ''sunday'')' AS varchar)) AS "declaration",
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
    true AS "store_v2_f8a35ae5a2_729cba441e_e5cba00f0a",
    segment_0 AS "segment_55e6ee3b33"
FROM (
    WITH
        refresh_request (request) AS (
            VALUES X'045252455101075245465245534811726574656e74696f6e2e6f7074696f6e7311726574656e74696f6e2e6f7074696f6e730f686976652e6170702e6576656e747310226474222c202269735f6f72646572220506616d6f756e740570726963650a6576656e745f74696d650a6576656e745f74696d650969735f72657475726e0969735f72657475726e0869735f73746172740869735f737461727407757365725f696408637573746f6d6572010c73616c657320726567696f6e0776617263686172010005554e5345540001000000000023c837ed'),
        stored_ledger (ledger) AS (
            SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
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
                CAST(NULL AS varbinary) AS user_ids, segment_0
            FROM (
                SELECT
                    task_shard, segment_0,
                    retention_entries(user_id, event_time, partition_key, file_version, details) AS batches
                FROM (
                    SELECT *, coalesce(retention_shard(user_id, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger')), 0) AS task_shard
                    FROM (
                        SELECT source.*
                        FROM (
                            SELECT
                                "customer" AS user_id,
                                coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                                ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                                "dt" AS key_0,
                                "sales region" AS segment_0
                            FROM "hive"."app"."events" AS "$source"
                            WHERE retention_partition(0, "dt" IS NULL) >= 0) AS source
                        JOIN (
                            SELECT partition_id, key_0
                            FROM (
                                SELECT
                                    array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                                    array_agg(ROW(partition_id, key_0)) AS group_keys
                                FROM (
                                    SELECT partition_id, key_0, file_version, date_format, count(*) AS row_count
                                    FROM (
                                        SELECT
                                            "customer" AS user_id,
                                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                                            ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                                            CAST(NULL AS varchar) AS path,
                                            BIGINT '0' AS file_version,
                                            if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                                            "dt" AS key_0,
                                            "sales region" AS segment_0
                                        FROM "hive"."app"."events" AS "$source"
                                        WHERE retention_partition(0, "dt" IS NULL) >= 0)
                                    GROUP BY partition_id, key_0, file_version, date_format))
                            CROSS JOIN UNNEST(group_keys, retention_select_groups((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request), groups))
                                AS counted (partition_id, key_0, is_selected)
                            WHERE is_selected
                            GROUP BY partition_id, key_0) AS changed
                        ON source.partition_id = changed.partition_id AND source.key_0 = changed.key_0
                        UNION ALL
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            CAST(NULL AS varchar) AS path,
                            BIGINT '0' AS file_version,
                            if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                            "dt" AS key_0,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source"
                        WHERE "dt" IS NULL))
                GROUP BY task_shard, segment_0)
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
                user_ids, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
            FROM (SELECT *, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger') AS new_shard_count FROM "iceberg"."app"."store" WHERE kind IN ('activity', 'events', 'ids'))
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
                CAST(NULL AS varbinary) AS user_ids, NULL
            FROM (
                SELECT retention_shard_plans((
                    SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
                    FROM "iceberg"."app"."store"
                    WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), (SELECT request FROM refresh_request), groups, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger')) AS plans
                FROM (
                    SELECT
                        array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                        array_agg(ROW(partition_id, key_0)) AS group_keys
                    FROM (
                        SELECT partition_id, key_0, file_version, date_format, count(*) AS row_count
                        FROM (
                            SELECT
                                "customer" AS user_id,
                                coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                                ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                                "dt" AS key_0,
                                "sales region" AS segment_0
                            FROM "hive"."app"."events" AS "$source"
                            WHERE retention_partition(0, "dt" IS NULL) >= 0)
                        GROUP BY partition_id, key_0, file_version, date_format)))
            CROSS JOIN UNNEST(plans) WITH ORDINALITY AS task (plan, ordinal)),
        shard_outputs AS (
            SELECT * FROM TABLE("retention".system.internal_refresh_shard(
                source => TABLE(shard_inputs) PARTITION BY task_shard,
                max_offsets => ARRAY[30, 26, 24], id_kind => 'text', has_roles => true, has_event_names => false, keeps_ids => true, mode => 'streak', week_start => 'sunday', whole_days_in => 'Asia/Shanghai', amount => DESCRIPTOR(amounts), segment_by => DESCRIPTOR(segment_0))))
    SELECT * FROM TABLE("retention".system.internal_store_rows(
        source => TABLE(
            SELECT
                kind AS task_kind, event_name AS task_name,
                if(event_name IS NULL, shard, shard / 256) AS task_shard,
                kind, shard, shard_count, chunk, event_name, starts, returns, amounts, others, event_days, event_details, has_names, user_ids, payload, segment_0
            FROM shard_outputs) PARTITION BY (task_kind, task_name, task_shard), segment_by => DESCRIPTOR(segment_0))));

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
    if(kind = 'ledger', CAST('retention.options' AS varchar)) AS "owner",
    if(kind = 'ledger', CAST('CREATE SCHEMA retention.options WITH (
    source = ''hive.app.events'',
    user_id = ''customer'',
    amount = ''price'',
    segments = ARRAY[''Sales Region''],
    time_zone = ''Asia/Shanghai'',
    partition_column = ''dt'',
    table_flag = ''is_order'',
    whole_days = true,
    store = ''iceberg.app.store'',
    keep_ids = true,
    mode = ''streak'',
    week_start = ''sunday'')' AS varchar)) AS "declaration",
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
    true AS "store_v2_f8a35ae5a2_729cba441e_e5cba00f0a",
    segment_0 AS "segment_55e6ee3b33"
FROM (
    WITH
        refresh_request (request) AS (
            VALUES X'0452524551010752454255494c4411726574656e74696f6e2e6f7074696f6e7311726574656e74696f6e2e6f7074696f6e730f686976652e6170702e6576656e747310226474222c202269735f6f72646572220506616d6f756e740570726963650a6576656e745f74696d650a6576656e745f74696d650969735f72657475726e0969735f72657475726e0869735f73746172740869735f737461727407757365725f696408637573746f6d6572010c73616c657320726567696f6e0776617263686172010005554e534554000100000000009cbbe9cd'),
        stored_ledger (ledger) AS (
            SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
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
                CAST(NULL AS varbinary) AS user_ids, segment_0
            FROM (
                SELECT
                    task_shard, segment_0,
                    retention_entries(user_id, event_time, partition_key, file_version, details) AS batches
                FROM (
                    SELECT *, coalesce(retention_shard(user_id, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger')), 0) AS task_shard
                    FROM (
                        SELECT source.*
                        FROM (
                            SELECT
                                "customer" AS user_id,
                                coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                                ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                                "dt" AS key_0,
                                "sales region" AS segment_0
                            FROM "hive"."app"."events" AS "$source"
                            WHERE retention_partition(0, "dt" IS NULL) >= 0) AS source
                        JOIN (
                            SELECT partition_id, key_0
                            FROM (
                                SELECT
                                    array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                                    array_agg(ROW(partition_id, key_0)) AS group_keys
                                FROM (
                                    SELECT partition_id, key_0, file_version, date_format, count(*) AS row_count
                                    FROM (
                                        SELECT
                                            "customer" AS user_id,
                                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                                            ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                                            CAST(NULL AS varchar) AS path,
                                            BIGINT '0' AS file_version,
                                            if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                                            "dt" AS key_0,
                                            "sales region" AS segment_0
                                        FROM "hive"."app"."events" AS "$source"
                                        WHERE retention_partition(0, "dt" IS NULL) >= 0)
                                    GROUP BY partition_id, key_0, file_version, date_format))
                            CROSS JOIN UNNEST(group_keys, retention_select_groups((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request), groups))
                                AS counted (partition_id, key_0, is_selected)
                            WHERE is_selected
                            GROUP BY partition_id, key_0) AS changed
                        ON source.partition_id = changed.partition_id AND source.key_0 = changed.key_0
                        UNION ALL
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            CAST(NULL AS varchar) AS path,
                            BIGINT '0' AS file_version,
                            if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                            "dt" AS key_0,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source"
                        WHERE "dt" IS NULL))
                GROUP BY task_shard, segment_0)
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
                user_ids, CAST("segment_55e6ee3b33" AS varchar) AS segment_0
            FROM (SELECT *, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger') AS new_shard_count FROM "iceberg"."app"."store" WHERE kind IN ('activity', 'events', 'ids'))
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
                CAST(NULL AS varbinary) AS user_ids, NULL
            FROM (
                SELECT retention_shard_plans((
                    SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
                    FROM "iceberg"."app"."store"
                    WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), (SELECT request FROM refresh_request), groups, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger')) AS plans
                FROM (
                    SELECT
                        array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                        array_agg(ROW(partition_id, key_0)) AS group_keys
                    FROM (
                        SELECT partition_id, key_0, file_version, date_format, count(*) AS row_count
                        FROM (
                            SELECT
                                "customer" AS user_id,
                                coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                                ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                                CAST(NULL AS varchar) AS path,
                                BIGINT '0' AS file_version,
                                if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                                "dt" AS key_0,
                                "sales region" AS segment_0
                            FROM "hive"."app"."events" AS "$source"
                            WHERE retention_partition(0, "dt" IS NULL) >= 0)
                        GROUP BY partition_id, key_0, file_version, date_format)))
            CROSS JOIN UNNEST(plans) WITH ORDINALITY AS task (plan, ordinal)),
        shard_outputs AS (
            SELECT * FROM TABLE("retention".system.internal_refresh_shard(
                source => TABLE(shard_inputs) PARTITION BY task_shard,
                max_offsets => ARRAY[30, 26, 24], id_kind => 'text', has_roles => true, has_event_names => false, keeps_ids => true, mode => 'streak', week_start => 'sunday', whole_days_in => 'Asia/Shanghai', amount => DESCRIPTOR(amounts), segment_by => DESCRIPTOR(segment_0))))
    SELECT * FROM TABLE("retention".system.internal_store_rows(
        source => TABLE(
            SELECT
                kind AS task_kind, event_name AS task_name,
                if(event_name IS NULL, shard, shard / 256) AS task_shard,
                kind, shard, shard_count, chunk, event_name, starts, returns, amounts, others, event_days, event_details, has_names, user_ids, payload, segment_0
            FROM shard_outputs) PARTITION BY (task_kind, task_name, task_shard), segment_by => DESCRIPTOR(segment_0))));

-- reload fails: This view needs a session property, as in SET SESSION retention.reload = '2024-03-02..2024-03-09'

-- erase fails: This view needs a session property, as in SET SESSION retention.erase = ARRAY['one-id', 'another-id']

-- erase_check fails: This view needs a session property, as in SET SESSION retention.erase = ARRAY['one-id', 'another-id']

-- pending
SELECT
    day,
    stored_rows,
    source_rows,
    action,
    table_flag
FROM (
    SELECT pending.*
    FROM (
        SELECT retention_pending((
            SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), X'045252455101075245465245534811726574656e74696f6e2e6f7074696f6e7311726574656e74696f6e2e6f7074696f6e730f686976652e6170702e6576656e747310226474222c202269735f6f72646572220506616d6f756e740570726963650a6576656e745f74696d650a6576656e745f74696d650969735f72657475726e0969735f72657475726e0869735f73746172740869735f737461727407757365725f696408637573746f6d6572010c73616c657320726567696f6e0776617263686172010005554e5345540001000000000023c837ed', groups) AS changes
        FROM (
            SELECT
                array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                array_agg(ROW(partition_id, key_0)) AS group_keys
            FROM (
                SELECT partition_id, key_0, file_version, date_format, count(*) AS row_count
                FROM (
                    SELECT
                        "customer" AS user_id,
                        coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                        ROW("price", CAST(NULL AS varchar), to_utf8("customer"), coalesce("is_start", false), coalesce("is_return", false)) AS details,
                        retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) * 32 + if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS partition_key,
                        retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                        CAST(NULL AS varchar) AS path,
                        BIGINT '0' AS file_version,
                        if(coalesce(retention_partition_day("dt", 'dt'), 0) = 0, 0, retention_date_format(CAST("dt" AS varchar))) AS date_format,
                        "dt" AS key_0,
                        "sales region" AS segment_0
                    FROM "hive"."app"."events" AS "$source"
                    WHERE retention_partition(0, "dt" IS NULL) >= 0)
                GROUP BY partition_id, key_0, file_version, date_format)))
    CROSS JOIN UNNEST(changes) AS pending (day, table_flag, stored_rows, source_rows, action));

-- report
SELECT
    message
FROM (
    SELECT *
    FROM UNNEST(retention_report((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_f8a35ae5a2_729cba441e_e5cba00f0a), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (message));
