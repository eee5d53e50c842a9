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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.retention_by_shard(
            source => TABLE(
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256))) PARTITION BY shard,
            granularity => 'day',
            max_offset => 30,
            cohort_granularity => 'day'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.retention_by_shard(
            source => TABLE(
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256))) PARTITION BY shard,
            granularity => 'week',
            max_offset => 26,
            cohort_granularity => 'week'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.retention_by_shard(
            source => TABLE(
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256))) PARTITION BY shard,
            granularity => 'month',
            max_offset => 24,
            cohort_granularity => 'month'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.growth_by_shard(
            source => TABLE(
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256))) PARTITION BY shard,
            granularity => 'day',
            windows => ARRAY[7, 28]))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.growth_by_shard(
            source => TABLE(
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256))) PARTITION BY shard,
            granularity => 'week'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.growth_by_shard(
            source => TABLE(
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256))) PARTITION BY shard,
            granularity => 'month'))))));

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
                SELECT date_add('day', max(event_day), DATE '1970-01-01')
                FROM (
                    SELECT
                        "user_id" AS user_id,
                        "event_time" AS event_time,
                        coalesce(retention_day("event_time"), 0) AS event_day,
                        retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                        true AS is_start,
                        true AS is_return
                    FROM "hive"."app"."events" AS "$source")
                WHERE (is_start OR is_return)
                    AND event_day <> 0
                    AND event_day <= retention_day(CAST(current_timestamp AT TIME ZONE '+14:00' AS date))
                    AND retention_key(user_id) IS NOT NULL) AS newest_day
            FROM (
                SELECT shard, start_activity AS activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256)))) PARTITION BY shard)));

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
        SELECT retention_source_ledger(array_agg(ARRAY[partition_id, counted_day, row_count]))
        FROM (
            SELECT partition_id, if(retention_key(user_id) IS NULL, 0, event_day) AS counted_day, count(*) AS row_count
            FROM (
                SELECT
                    "user_id" AS user_id,
                    "event_time" AS event_time,
                    coalesce(retention_day("event_time"), 0) AS event_day,
                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                    true AS is_start,
                    true AS is_return
                FROM "hive"."app"."events" AS "$source")
            GROUP BY 1, 2)))) AS derived (day, events, skipped_events, is_expired, refreshed_at, rebuilt_at));

-- status
SELECT
    false AS "has_store",
    newest_day,
    refreshed_at,
    rebuilt_at,
    archived_through,
    CAST(NULL AS date) AS "events_since"
FROM (
    SELECT *, (
        SELECT date_add('day', max(event_day), DATE '1970-01-01')
        FROM (
            SELECT
                "user_id" AS user_id,
                "event_time" AS event_time,
                coalesce(retention_day("event_time"), 0) AS event_day,
                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                true AS is_start,
                true AS is_return
            FROM "hive"."app"."events" AS "$source")
        WHERE (is_start OR is_return)
            AND event_day <> 0
            AND event_day <= retention_day(CAST(current_timestamp AT TIME ZONE '+14:00' AS date))
            AND retention_key(user_id) IS NOT NULL) AS newest_day
    FROM UNNEST(retention_status((
        VALUES X'04524c444702000000ffffffff0f0000000000e492283e'))) AS status (refreshed_at, rebuilt_at, archived_through));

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
        VALUES X'04524c444702000000ffffffff0f0000000000e492283e'))) AS derived (refreshed_at, user_name, kind, partitions_read, rows_added, rows_removed, partitions_archived, users_erased));

-- gaps
SELECT
    day
FROM (
    SELECT *
    FROM UNNEST(retention_gaps((
        SELECT retention_source_ledger(array_agg(ARRAY[partition_id, counted_day, row_count]))
        FROM (
            SELECT partition_id, if(retention_key(user_id) IS NULL, 0, event_day) AS counted_day, count(*) AS row_count
            FROM (
                SELECT
                    "user_id" AS user_id,
                    "event_time" AS event_time,
                    coalesce(retention_day("event_time"), 0) AS event_day,
                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                    true AS is_start,
                    true AS is_return
                FROM "hive"."app"."events" AS "$source")
            GROUP BY 1, 2)))) AS derived (day));

-- activity
SELECT
    shard,
    activity
FROM (
    SELECT shard, start_activity AS activity, amounts
    FROM (
        SELECT
            retention_shard(user_id, 256) AS shard,
            retention_activity(user_id, event_time) AS start_activity,
            CAST(NULL AS varbinary) AS return_activity,
            CAST(NULL AS varbinary) AS amounts
        FROM (
            SELECT
                "user_id" AS user_id,
                "event_time" AS event_time,
                coalesce(retention_day("event_time"), 0) AS event_day,
                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                true AS is_start,
                true AS is_return
            FROM "hive"."app"."events" AS "$source")
        GROUP BY retention_shard(user_id, 256)));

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
                    SELECT
                        retention_shard(user_id, 256) AS shard,
                        retention_activity(user_id, event_time) AS start_activity,
                        CAST(NULL AS varbinary) AS return_activity,
                        CAST(NULL AS varbinary) AS amounts
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            true AS is_start,
                            true AS is_return
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 256)))) PARTITION BY shard,
        granularity => 'month',
        max_offset => 24,
        cohort_granularity => 'month')));

-- user_ids fails: The view user_ids needs keep_ids = true in the declaration

-- declaration
SELECT
    CAST('"iceberg"."app"."store"' AS varchar) AS "store",
    CAST(NULL AS varchar) AS "is_start",
    CAST('user_id' AS varchar) AS "user_id",
    CAST('bigint' AS varchar) AS "id_type",
    CAST('first_time' AS varchar) AS "cohorts",
    30 AS "max_days",
    26 AS "max_weeks",
    24 AS "max_months"
FROM (
    VALUES 1);

-- first_load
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
    if(kind = 'ledger', CAST('retention.defaults' AS varchar)) AS "owner",
    if(kind = 'ledger', CAST('CREATE SCHEMA retention.defaults WITH (
    source = ''hive.app.events'',
    store = ''iceberg.app.store'')' AS varchar)) AS "declaration",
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
    true AS "store_v2_e424220b00_27133e0c71_157e11e284"
FROM (
    WITH
        refresh_request (request) AS (
            VALUES X'0452524551010a46495253545f4c4f414412726574656e74696f6e2e64656661756c747312726574656e74696f6e2e64656661756c74730f686976652e6170702e6576656e7473176576656e745f74696d6520226576656e745f74696d6522020a6576656e745f74696d650a6576656e745f74696d6507757365725f696407757365725f696400000005554e53455400000100000000f0949f65'),
        stored_ledger (ledger) AS (
            VALUES X'04524c444702000000ffffffff0f0000000000e492283e'),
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
                    SELECT *, coalesce(retention_shard(user_id, BIGINT '256'), 0) AS task_shard
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            ROW(CAST(NULL AS bigint), CAST(NULL AS varchar), CAST(NULL AS varbinary), true, true) AS details,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) * 32 + BIGINT '0' AS partition_key,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            CAST(NULL AS varchar) AS path,
                            BIGINT '0' AS file_version,
                            BIGINT '0' AS date_format,
                            "event_time" AS key_0
                        FROM "hive"."app"."events" AS "$source"
                        WHERE retention_partition(0, "event_time" IS NULL) >= 0))
                GROUP BY task_shard)
            CROSS JOIN UNNEST(batches) AS task (batch)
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
                    VALUES X'04524c444702000000ffffffff0f0000000000e492283e'), (SELECT request FROM refresh_request), groups, BIGINT '256') AS plans
                FROM (
                    SELECT CAST(NULL AS array(array(bigint))) AS groups))
            CROSS JOIN UNNEST(plans) WITH ORDINALITY AS task (plan, ordinal)),
        shard_outputs AS (
            SELECT * FROM TABLE("retention".system.internal_refresh_shard(
                source => TABLE(shard_inputs) PARTITION BY task_shard,
                max_offsets => ARRAY[30, 26, 24], id_kind => 'numeric', has_roles => false, has_event_names => false, keeps_ids => false)))
    SELECT * FROM TABLE("retention".system.internal_store_rows(
        source => TABLE(
            SELECT
                kind AS task_kind, event_name AS task_name,
                if(event_name IS NULL, shard, shard / 256) AS task_shard,
                kind, shard, shard_count, chunk, event_name, starts, returns, amounts, others, event_days, event_details, has_names, user_ids, payload
            FROM shard_outputs) PARTITION BY (task_kind, task_name, task_shard))));

-- refresh fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.defaults.first_load

-- rebuild fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.defaults.first_load

-- reload fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.defaults.first_load

-- erase fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.defaults.first_load

-- erase_check fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.defaults.first_load

-- pending fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.defaults.first_load

-- report
SELECT
    message
FROM (
    SELECT *
    FROM UNNEST(retention_report((
        VALUES X'04524c444702000000ffffffff0f0000000000e492283e'))) AS derived (message));
