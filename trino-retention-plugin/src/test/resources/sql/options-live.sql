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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.retention_by_shard(
            source => TABLE(
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0)) PARTITION BY shard,
            granularity => 'day',
            max_offset => 30,
            segment_by => DESCRIPTOR(segment_0),
            mode => 'streak',
            week_start => 'sunday',
            cohort_granularity => 'day',
            amount => DESCRIPTOR(amounts),
            whole_days_in => 'Asia/Shanghai'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.retention_by_shard(
            source => TABLE(
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0)) PARTITION BY shard,
            granularity => 'week',
            max_offset => 26,
            segment_by => DESCRIPTOR(segment_0),
            mode => 'streak',
            week_start => 'sunday',
            cohort_granularity => 'week',
            amount => DESCRIPTOR(amounts),
            whole_days_in => 'Asia/Shanghai'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.retention_by_shard(
            source => TABLE(
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0)) PARTITION BY shard,
            granularity => 'month',
            max_offset => 24,
            segment_by => DESCRIPTOR(segment_0),
            mode => 'streak',
            week_start => 'sunday',
            cohort_granularity => 'month',
            amount => DESCRIPTOR(amounts),
            whole_days_in => 'Asia/Shanghai'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.growth_by_shard(
            source => TABLE(
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0)) PARTITION BY shard,
            granularity => 'day',
            segment_by => DESCRIPTOR(segment_0),
            week_start => 'sunday',
            windows => ARRAY[7, 28],
            whole_days_in => 'Asia/Shanghai'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.growth_by_shard(
            source => TABLE(
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0)) PARTITION BY shard,
            granularity => 'week',
            segment_by => DESCRIPTOR(segment_0),
            week_start => 'sunday',
            whole_days_in => 'Asia/Shanghai'))))));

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
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.growth_by_shard(
            source => TABLE(
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0)) PARTITION BY shard,
            granularity => 'month',
            segment_by => DESCRIPTOR(segment_0),
            week_start => 'sunday',
            whole_days_in => 'Asia/Shanghai'))))));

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
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0)) PARTITION BY shard,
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
                SELECT date_add('day', max(event_day), DATE '1970-01-01')
                FROM (
                    SELECT
                        "customer" AS user_id,
                        coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                        coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                        retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                        "is_start" AS is_start,
                        "is_return" AS is_return,
                        "price" AS amount,
                        "sales region" AS segment_0
                    FROM "hive"."app"."events" AS "$source")
                WHERE (is_start OR is_return)
                    AND event_day <> 0
                    AND event_day <= retention_day(CAST(current_timestamp AT TIME ZONE '+14:00' AS date))
                    AND retention_key(user_id) IS NOT NULL) AS newest_day
            FROM (
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0))) PARTITION BY shard,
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
        SELECT retention_source_ledger(array_agg(ARRAY[partition_id, counted_day, row_count]))
        FROM (
            SELECT partition_id, if(retention_key(user_id) IS NULL, 0, event_day) AS counted_day, count(*) AS row_count
            FROM (
                SELECT
                    "customer" AS user_id,
                    coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                    coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                    retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                    "is_start" AS is_start,
                    "is_return" AS is_return,
                    "price" AS amount,
                    "sales region" AS segment_0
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
                "customer" AS user_id,
                coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                "is_start" AS is_start,
                "is_return" AS is_return,
                "price" AS amount,
                "sales region" AS segment_0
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
                    "customer" AS user_id,
                    coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                    coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                    retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                    "is_start" AS is_start,
                    "is_return" AS is_return,
                    "price" AS amount,
                    "sales region" AS segment_0
                FROM "hive"."app"."events" AS "$source")
            GROUP BY 1, 2)))) AS derived (day));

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
        SELECT
            retention_shard(user_id, 16) AS shard, segment_0,
            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
            retention_amounts(user_id, event_time, amount) AS amounts
        FROM (
            SELECT
                "customer" AS user_id,
                coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                "is_start" AS is_start,
                "is_return" AS is_return,
                "price" AS amount,
                "sales region" AS segment_0
            FROM "hive"."app"."events" AS "$source")
        GROUP BY retention_shard(user_id, 16), segment_0));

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
                SELECT date_add('day', max(event_day), DATE '1970-01-01')
                FROM (
                    SELECT
                        "customer" AS user_id,
                        coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                        coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                        retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                        "is_start" AS is_start,
                        "is_return" AS is_return,
                        "price" AS amount,
                        "sales region" AS segment_0
                    FROM "hive"."app"."events" AS "$source")
                WHERE (is_start OR is_return)
                    AND event_day <> 0
                    AND event_day <= retention_day(CAST(current_timestamp AT TIME ZONE '+14:00' AS date))
                    AND retention_key(user_id) IS NOT NULL) AS newest_day
            FROM (
                SELECT shard, segment_0, start_activity, return_activity, amounts
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, segment_0,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                        retention_amounts(user_id, event_time, amount) AS amounts
                    FROM (
                        SELECT
                            "customer" AS user_id,
                            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
                            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
                            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
                            "is_start" AS is_start,
                            "is_return" AS is_return,
                            "price" AS amount,
                            "sales region" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), segment_0))) PARTITION BY shard,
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
    SELECT DISTINCT CAST(user_id AS varchar) AS user_id
    FROM (
        SELECT
            "customer" AS user_id,
            coalesce(try(retention_time("event_time", 'Asia/Shanghai')), if(retention_key("customer") IS NOT NULL, retention_time("event_time", 'Asia/Shanghai'))) AS event_time,
            coalesce(coalesce(try(retention_day(retention_time("event_time", 'Asia/Shanghai'))), if(retention_key("customer") IS NOT NULL, retention_day(retention_time("event_time", 'Asia/Shanghai')))), 0) AS event_day,
            retention_partition(coalesce(retention_partition_day("dt", 'dt'), 0), coalesce("is_order", false)) AS partition_id,
            "is_start" AS is_start,
            "is_return" AS is_return,
            "price" AS amount,
            "sales region" AS segment_0
        FROM "hive"."app"."events" AS "$source")
    WHERE retention_key(user_id) IS NOT NULL AND event_day <> 0);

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
            VALUES X'0452524551010a46495253545f4c4f414411726574656e74696f6e2e6f7074696f6e7311726574656e74696f6e2e6f7074696f6e730f686976652e6170702e6576656e747310226474222c202269735f6f72646572220506616d6f756e740570726963650a6576656e745f74696d650a6576656e745f74696d650969735f72657475726e0969735f72657475726e0869735f73746172740869735f737461727407757365725f696408637573746f6d6572010c73616c657320726567696f6e0776617263686172010005554e53455400010000000000e4c7d6f4'),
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
                CAST(NULL AS varbinary) AS user_ids, segment_0
            FROM (
                SELECT
                    task_shard, segment_0,
                    retention_entries(user_id, event_time, partition_key, file_version, details) AS batches
                FROM (
                    SELECT *, coalesce(retention_shard(user_id, BIGINT '16'), 0) AS task_shard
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
                        WHERE retention_partition(0, "dt" IS NULL) >= 0))
                GROUP BY task_shard, segment_0)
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
                CAST(NULL AS varbinary) AS user_ids, NULL
            FROM (
                SELECT retention_shard_plans((
                    VALUES X'04524c444702000000ffffffff0f0000000000e492283e'), (SELECT request FROM refresh_request), groups, BIGINT '16') AS plans
                FROM (
                    SELECT CAST(NULL AS array(array(bigint))) AS groups))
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

-- refresh fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.options.first_load

-- rebuild fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.options.first_load

-- reload fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.options.first_load

-- erase fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.options.first_load

-- erase_check fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.options.first_load

-- pending fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.options.first_load

-- report
SELECT
    message
FROM (
    SELECT *
    FROM UNNEST(retention_report((
        VALUES X'04524c444702000000ffffffff0f0000000000e492283e'))) AS derived (message));
