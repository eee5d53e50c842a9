-- retention_daily
SELECT
    cohort,
    segment_0 AS "plan",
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
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names)))) PARTITION BY shard,
            granularity => 'day',
            max_offset => 30,
            segment_by => DESCRIPTOR(segment_0),
            cohort_granularity => 'day'))))));

-- retention_weekly
SELECT
    cohort,
    segment_0 AS "plan",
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
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names)))) PARTITION BY shard,
            granularity => 'week',
            max_offset => 26,
            segment_by => DESCRIPTOR(segment_0),
            cohort_granularity => 'week'))))));

-- retention_monthly
SELECT
    cohort,
    segment_0 AS "plan",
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
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names)))) PARTITION BY shard,
            granularity => 'month',
            max_offset => 24,
            segment_by => DESCRIPTOR(segment_0),
            cohort_granularity => 'month'))))));

-- growth_daily
SELECT
    period,
    segment_0 AS "plan",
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
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names)))) PARTITION BY shard,
            granularity => 'day',
            segment_by => DESCRIPTOR(segment_0),
            windows => ARRAY[7, 28]))))));

-- growth_weekly
SELECT
    period,
    segment_0 AS "plan",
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
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names)))) PARTITION BY shard,
            granularity => 'week',
            segment_by => DESCRIPTOR(segment_0)))))));

-- growth_monthly
SELECT
    period,
    segment_0 AS "plan",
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
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names)))) PARTITION BY shard,
            granularity => 'month',
            segment_by => DESCRIPTOR(segment_0)))))));

-- members
SELECT
    user_key,
    segment_0 AS "plan",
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
                        "action" IN ('sign_up', 'it''s') AS is_start,
                        true AS is_return,
                        "action" AS event_name,
                        "plan" AS segment_0
                    FROM "hive"."app"."events" AS "$source")
                WHERE true
                    AND event_day <> 0
                    AND event_day <= retention_day(CAST(current_timestamp AT TIME ZONE '+14:00' AS date))
                    AND retention_key(user_id) IS NOT NULL) AS newest_day
            FROM (
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names))))) PARTITION BY shard,
        segment_by => DESCRIPTOR(segment_0))));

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
                    "action" IN ('sign_up', 'it''s') AS is_start,
                    true AS is_return,
                    "action" AS event_name,
                    "plan" AS segment_0
                FROM "hive"."app"."events" AS "$source")
            GROUP BY 1, 2)))) AS derived (day, events, skipped_events, is_expired, refreshed_at, rebuilt_at));

-- status
SELECT
    false AS "has_store",
    newest_day,
    refreshed_at,
    rebuilt_at,
    archived_through,
    (SELECT min(first_day) FROM (
        SELECT *
        FROM (
            SELECT
                event_name, count(*) AS event_count, count(DISTINCT retention_key(user_id)) AS user_count,
                date_add('day', min(event_day), DATE '1970-01-01') AS first_day,
                date_add('day', max(event_day), DATE '1970-01-01') AS last_day,
                count(*) OVER () AS name_count
            FROM (
                SELECT
                    "user_id" AS user_id,
                    "event_time" AS event_time,
                    coalesce(retention_day("event_time"), 0) AS event_day,
                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                    "action" IN ('sign_up', 'it''s') AS is_start,
                    true AS is_return,
                    "action" AS event_name,
                    "plan" AS segment_0
                FROM "hive"."app"."events" AS "$source")
            WHERE event_name <> CAST('(any)' AS varchar) AND event_day <> 0 AND retention_key(user_id) IS NOT NULL
            GROUP BY event_name)
        WHERE retention_check_name_count(name_count))) AS "events_since"
FROM (
    SELECT *, (
        SELECT date_add('day', max(event_day), DATE '1970-01-01')
        FROM (
            SELECT
                "user_id" AS user_id,
                "event_time" AS event_time,
                coalesce(retention_day("event_time"), 0) AS event_day,
                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                "action" IN ('sign_up', 'it''s') AS is_start,
                true AS is_return,
                "action" AS event_name,
                "plan" AS segment_0
            FROM "hive"."app"."events" AS "$source")
        WHERE true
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
                    "action" IN ('sign_up', 'it''s') AS is_start,
                    true AS is_return,
                    "action" AS event_name,
                    "plan" AS segment_0
                FROM "hive"."app"."events" AS "$source")
            GROUP BY 1, 2)))) AS derived (day));

-- events
SELECT
    event_name,
    event_count,
    user_count,
    first_day,
    last_day
FROM (
    SELECT *
    FROM (
        SELECT
            event_name, count(*) AS event_count, count(DISTINCT retention_key(user_id)) AS user_count,
            date_add('day', min(event_day), DATE '1970-01-01') AS first_day,
            date_add('day', max(event_day), DATE '1970-01-01') AS last_day,
            count(*) OVER () AS name_count
        FROM (
            SELECT
                "user_id" AS user_id,
                "event_time" AS event_time,
                coalesce(retention_day("event_time"), 0) AS event_day,
                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                "action" IN ('sign_up', 'it''s') AS is_start,
                true AS is_return,
                "action" AS event_name,
                "plan" AS segment_0
            FROM "hive"."app"."events" AS "$source")
        WHERE event_name <> CAST('(any)' AS varchar) AND event_day <> 0 AND retention_key(user_id) IS NOT NULL
        GROUP BY event_name)
    WHERE retention_check_name_count(name_count));

-- event_retention_daily
SELECT
    start_event,
    return_event,
    cohort,
    segment_0 AS "plan",
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT start_event, return_event, segment[1] AS segment_0, cell.*
    FROM (
        SELECT start_event, return_event, segment, retention_merge_counters(counters) AS counters
        FROM (
            SELECT
                starts.event_name AS start_event, names.return_event,
                retention_count_pair(analysis, starts.parts, returns.parts, starts.event_name = names.return_event) AS segment_counters
            FROM (
                SELECT chunk_id, event_name, array_agg(ROW(ROW(segment_0), activity, event_days, event_details)) AS parts
                FROM (
                    SELECT
                        shard AS chunk_id, event_name, segment_0, activity,
                        CAST(NULL AS varbinary) AS event_days, CAST(NULL AS varbinary) AS event_details
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, event_name, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), event_name, segment_0)
                    WHERE event_name <> CAST('(any)' AS varchar)
                    UNION ALL
                    SELECT shard, CAST('(any)' AS varchar), segment_0, activity, NULL, NULL
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0))
                GROUP BY chunk_id, event_name) AS starts
            CROSS JOIN (
                SELECT event_names || CAST('(any)' AS varchar) AS return_events, retention_chunk_analysis(X'09726574656e74696f6e0103646179013c010a66697273745f74696d6500000105666972737401026f6e01066d6f6e6461790103646179010863616c656e64617200000000000000000000', NULL, newest_days) AS analysis
                FROM (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names))))
            CROSS JOIN UNNEST(return_events) AS names (return_event)
            LEFT JOIN (
                SELECT chunk_id, event_name, array_agg(ROW(true, activity, event_days, event_details)) AS parts
                FROM (
                    SELECT
                        shard AS chunk_id, event_name, segment_0, activity,
                        CAST(NULL AS varbinary) AS event_days, CAST(NULL AS varbinary) AS event_details
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, event_name, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), event_name, segment_0)
                    WHERE event_name <> CAST('(any)' AS varchar)
                    UNION ALL
                    SELECT shard, CAST('(any)' AS varchar), segment_0, activity, NULL, NULL
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0))
                GROUP BY chunk_id, event_name) AS returns
            ON returns.chunk_id = starts.chunk_id AND returns.event_name = names.return_event)
        CROSS JOIN UNNEST(segment_counters) AS counted (segment, counters)
        GROUP BY start_event, return_event, segment)
    CROSS JOIN UNNEST(retention_pair_rows(counters)) AS cell (cohort, period_offset, cohort_size, retained, retention_rate, is_complete));

-- event_retention_weekly
SELECT
    start_event,
    return_event,
    cohort,
    segment_0 AS "plan",
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT start_event, return_event, segment[1] AS segment_0, cell.*
    FROM (
        SELECT start_event, return_event, segment, retention_merge_counters(counters) AS counters
        FROM (
            SELECT
                starts.event_name AS start_event, names.return_event,
                retention_count_pair(analysis, starts.parts, returns.parts, starts.event_name = names.return_event) AS segment_counters
            FROM (
                SELECT chunk_id, event_name, array_agg(ROW(ROW(segment_0), activity, event_days, event_details)) AS parts
                FROM (
                    SELECT
                        shard AS chunk_id, event_name, segment_0, activity,
                        CAST(NULL AS varbinary) AS event_days, CAST(NULL AS varbinary) AS event_details
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, event_name, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), event_name, segment_0)
                    WHERE event_name <> CAST('(any)' AS varchar)
                    UNION ALL
                    SELECT shard, CAST('(any)' AS varchar), segment_0, activity, NULL, NULL
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0))
                GROUP BY chunk_id, event_name) AS starts
            CROSS JOIN (
                SELECT event_names || CAST('(any)' AS varchar) AS return_events, retention_chunk_analysis(X'09726574656e74696f6e01047765656b0134010a66697273745f74696d6500000105666972737401026f6e01066d6f6e64617901047765656b010863616c656e64617200000000000000000000', NULL, newest_days) AS analysis
                FROM (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names))))
            CROSS JOIN UNNEST(return_events) AS names (return_event)
            LEFT JOIN (
                SELECT chunk_id, event_name, array_agg(ROW(true, activity, event_days, event_details)) AS parts
                FROM (
                    SELECT
                        shard AS chunk_id, event_name, segment_0, activity,
                        CAST(NULL AS varbinary) AS event_days, CAST(NULL AS varbinary) AS event_details
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, event_name, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), event_name, segment_0)
                    WHERE event_name <> CAST('(any)' AS varchar)
                    UNION ALL
                    SELECT shard, CAST('(any)' AS varchar), segment_0, activity, NULL, NULL
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0))
                GROUP BY chunk_id, event_name) AS returns
            ON returns.chunk_id = starts.chunk_id AND returns.event_name = names.return_event)
        CROSS JOIN UNNEST(segment_counters) AS counted (segment, counters)
        GROUP BY start_event, return_event, segment)
    CROSS JOIN UNNEST(retention_pair_rows(counters)) AS cell (cohort, period_offset, cohort_size, retained, retention_rate, is_complete));

-- event_retention_monthly
SELECT
    start_event,
    return_event,
    cohort,
    segment_0 AS "plan",
    period_offset,
    cohort_size,
    retained,
    retention_rate,
    is_complete,
    if(is_complete, cohort_size) AS "complete_cohort_size",
    if(is_complete, retained) AS "complete_retained"
FROM (
    SELECT start_event, return_event, segment[1] AS segment_0, cell.*
    FROM (
        SELECT start_event, return_event, segment, retention_merge_counters(counters) AS counters
        FROM (
            SELECT
                starts.event_name AS start_event, names.return_event,
                retention_count_pair(analysis, starts.parts, returns.parts, starts.event_name = names.return_event) AS segment_counters
            FROM (
                SELECT chunk_id, event_name, array_agg(ROW(ROW(segment_0), activity, event_days, event_details)) AS parts
                FROM (
                    SELECT
                        shard AS chunk_id, event_name, segment_0, activity,
                        CAST(NULL AS varbinary) AS event_days, CAST(NULL AS varbinary) AS event_details
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, event_name, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), event_name, segment_0)
                    WHERE event_name <> CAST('(any)' AS varchar)
                    UNION ALL
                    SELECT shard, CAST('(any)' AS varchar), segment_0, activity, NULL, NULL
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0))
                GROUP BY chunk_id, event_name) AS starts
            CROSS JOIN (
                SELECT event_names || CAST('(any)' AS varchar) AS return_events, retention_chunk_analysis(X'09726574656e74696f6e01056d6f6e74680130010a66697273745f74696d6500000105666972737401026f6e01066d6f6e64617901056d6f6e7468010863616c656e64617200000000000000000000', NULL, newest_days) AS analysis
                FROM (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names))))
            CROSS JOIN UNNEST(return_events) AS names (return_event)
            LEFT JOIN (
                SELECT chunk_id, event_name, array_agg(ROW(true, activity, event_days, event_details)) AS parts
                FROM (
                    SELECT
                        shard AS chunk_id, event_name, segment_0, activity,
                        CAST(NULL AS varbinary) AS event_days, CAST(NULL AS varbinary) AS event_details
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, event_name, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), event_name, segment_0)
                    WHERE event_name <> CAST('(any)' AS varchar)
                    UNION ALL
                    SELECT shard, CAST('(any)' AS varchar), segment_0, activity, NULL, NULL
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) AS activity
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0))
                GROUP BY chunk_id, event_name) AS returns
            ON returns.chunk_id = starts.chunk_id AND returns.event_name = names.return_event)
        CROSS JOIN UNNEST(segment_counters) AS counted (segment, counters)
        GROUP BY start_event, return_event, segment)
    CROSS JOIN UNNEST(retention_pair_rows(counters)) AS cell (cohort, period_offset, cohort_size, retained, retention_rate, is_complete));

-- predictors
SELECT
    event_name,
    min_count,
    users_with,
    retained_with,
    users_without,
    retained_without,
    lift,
    correlation,
    difference_low,
    difference_high
FROM (
    SELECT * FROM TABLE("retention".system.merge_shards(TABLE(
        SELECT * FROM TABLE("retention".system.predictors_by_shard(
            source => TABLE(
                SELECT input.*, newest_days
                FROM (
                    SELECT
                        retention_shard(user_id, 16) AS shard, event_name,
                        retention_amounts(user_id, event_time, 1) AS event_counts,
                        retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                        retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity
                    FROM (
                        SELECT
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            coalesce(retention_day("event_time"), 0) AS event_day,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            "action" IN ('sign_up', 'it''s') AS is_start,
                            true AS is_return,
                            "action" AS event_name,
                            "plan" AS segment_0
                        FROM "hive"."app"."events" AS "$source")
                    GROUP BY retention_shard(user_id, 16), event_name) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names)))) PARTITION BY shard,
            observation_days => 7,
            outcome_start_day => 28,
            outcome_end_day => 34))))));

-- event_activity
SELECT
    shard,
    event_name,
    segment_0 AS "plan",
    activity,
    event_counts,
    newest_days,
    packed_activity,
    packed_counts
FROM (
    SELECT input.*, newest_days
    FROM (
        SELECT *, activity AS packed_activity, event_counts AS packed_counts FROM (
            SELECT
                retention_shard(user_id, 16) AS shard, event_name, segment_0,
                retention_activity(user_id, event_time) AS activity,
                retention_amounts(user_id, event_time, 1) AS event_counts,
                CAST(NULL AS varbinary) AS amounts
            FROM (
                SELECT
                    "user_id" AS user_id,
                    "event_time" AS event_time,
                    coalesce(retention_day("event_time"), 0) AS event_day,
                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                    "action" IN ('sign_up', 'it''s') AS is_start,
                    true AS is_return,
                    "action" AS event_name,
                    "plan" AS segment_0
                FROM "hive"."app"."events" AS "$source")
            GROUP BY retention_shard(user_id, 16), event_name, segment_0)
        WHERE activity IS NOT NULL) AS input
    CROSS JOIN (
        SELECT event_names, retention_newest_days(event_days) AS newest_days
        FROM (
            SELECT
                coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                array_agg(DISTINCT event_day) AS event_days
            FROM (
                SELECT DISTINCT event_name, event_day
                FROM (
                    SELECT
                        "user_id" AS user_id,
                        "event_time" AS event_time,
                        coalesce(retention_day("event_time"), 0) AS event_day,
                        retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                        "action" IN ('sign_up', 'it''s') AS is_start,
                        true AS is_return,
                        "action" AS event_name,
                        "plan" AS segment_0
                    FROM "hive"."app"."events" AS "$source")
                WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
        WHERE retention_check_name_count(cardinality(event_names))));

-- activity
SELECT
    shard,
    segment_0 AS "plan",
    start_activity,
    return_activity,
    newest_days
FROM (
    SELECT input.*, newest_days
    FROM (
        SELECT shard, segment_0, start_activity, return_activity, amounts
        FROM (
            SELECT
                retention_shard(user_id, 16) AS shard, segment_0,
                retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                CAST(NULL AS varbinary) AS amounts
            FROM (
                SELECT
                    "user_id" AS user_id,
                    "event_time" AS event_time,
                    coalesce(retention_day("event_time"), 0) AS event_day,
                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                    "action" IN ('sign_up', 'it''s') AS is_start,
                    true AS is_return,
                    "action" AS event_name,
                    "plan" AS segment_0
                FROM "hive"."app"."events" AS "$source")
            GROUP BY retention_shard(user_id, 16), segment_0)) AS input
    CROSS JOIN (
        SELECT event_names, retention_newest_days(event_days) AS newest_days
        FROM (
            SELECT
                coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                array_agg(DISTINCT event_day) AS event_days
            FROM (
                SELECT DISTINCT event_name, event_day
                FROM (
                    SELECT
                        "user_id" AS user_id,
                        "event_time" AS event_time,
                        coalesce(retention_day("event_time"), 0) AS event_day,
                        retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                        "action" IN ('sign_up', 'it''s') AS is_start,
                        true AS is_return,
                        "action" AS event_name,
                        "plan" AS segment_0
                    FROM "hive"."app"."events" AS "$source")
                WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
        WHERE retention_check_name_count(cardinality(event_names))));

-- monthly_members
SELECT
    user_key,
    cohort,
    segment_0 AS "plan",
    start_day,
    return_days,
    retained_offsets
FROM (
    SELECT * FROM TABLE("retention".system.internal_members(
        source => TABLE(
            SELECT *, (
                CAST(current_timestamp AT TIME ZONE '+14:00' AS date)) AS newest_day
            FROM (
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT
                            retention_shard(user_id, 16) AS shard, segment_0,
                            retention_activity(user_id, event_time) FILTER (WHERE is_start) AS start_activity,
                            retention_activity(user_id, event_time) FILTER (WHERE is_return) AS return_activity,
                            CAST(NULL AS varbinary) AS amounts
                        FROM (
                            SELECT
                                "user_id" AS user_id,
                                "event_time" AS event_time,
                                coalesce(retention_day("event_time"), 0) AS event_day,
                                retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                "action" IN ('sign_up', 'it''s') AS is_start,
                                true AS is_return,
                                "action" AS event_name,
                                "plan" AS segment_0
                            FROM "hive"."app"."events" AS "$source")
                        GROUP BY retention_shard(user_id, 16), segment_0)) AS input
                CROSS JOIN (
                    SELECT event_names, retention_newest_days(event_days) AS newest_days
                    FROM (
                        SELECT
                            coalesce(array_agg(DISTINCT event_name) FILTER (WHERE event_name <> CAST('(any)' AS varchar)), ARRAY[]) AS event_names,
                            array_agg(DISTINCT event_day) AS event_days
                        FROM (
                            SELECT DISTINCT event_name, event_day
                            FROM (
                                SELECT
                                    "user_id" AS user_id,
                                    "event_time" AS event_time,
                                    coalesce(retention_day("event_time"), 0) AS event_day,
                                    retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                                    "action" IN ('sign_up', 'it''s') AS is_start,
                                    true AS is_return,
                                    "action" AS event_name,
                                    "plan" AS segment_0
                                FROM "hive"."app"."events" AS "$source")
                            WHERE event_day <> 0 AND retention_key(user_id) IS NOT NULL))
                    WHERE retention_check_name_count(cardinality(event_names))))) PARTITION BY shard,
        granularity => 'month',
        max_offset => 24,
        segment_by => DESCRIPTOR(segment_0),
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
    if(kind = 'ledger', CAST('retention.named' AS varchar)) AS "owner",
    if(kind = 'ledger', CAST('CREATE SCHEMA retention.named WITH (
    source = ''hive.app.events'',
    event_name = ''action'',
    start_events = ARRAY[''sign_up'', ''it''''s''],
    segments = ARRAY[''plan''],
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
    true AS "store_v2_e424220b00_8eb03b1654_d08ef87761",
    segment_0 AS "segment_plan"
FROM (
    WITH
        refresh_request (request) AS (
            VALUES X'0452524551010a46495253545f4c4f41440f726574656e74696f6e2e6e616d65640f726574656e74696f6e2e6e616d65640f686976652e6170702e6576656e7473176576656e745f74696d6520226576656e745f74696d6522030a6576656e745f6e616d6506616374696f6e0a6576656e745f74696d650a6576656e745f74696d6507757365725f696407757365725f69640104706c616e0776617263686172000005554e534554000001000000000b10ca25'),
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
                            "user_id" AS user_id,
                            "event_time" AS event_time,
                            ROW(CAST(NULL AS bigint), "action", CAST(NULL AS varbinary), true, true) AS details,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) * 32 + BIGINT '0' AS partition_key,
                            retention_partition(coalesce(coalesce(retention_day("event_time"), 0), 0), false) AS partition_id,
                            CAST(NULL AS varchar) AS path,
                            BIGINT '0' AS file_version,
                            BIGINT '0' AS date_format,
                            "event_time" AS key_0,
                            "plan" AS segment_0
                        FROM "hive"."app"."events" AS "$source"
                        WHERE retention_partition(0, "event_time" IS NULL) >= 0))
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
                max_offsets => ARRAY[30, 26, 24], id_kind => 'numeric', has_roles => true, has_event_names => true, keeps_ids => false, start_events => ARRAY['sign_up', 'it''s'], segment_by => DESCRIPTOR(segment_0))))
    SELECT * FROM TABLE("retention".system.internal_store_rows(
        source => TABLE(
            SELECT
                kind AS task_kind, event_name AS task_name,
                if(event_name IS NULL, shard, shard / 256) AS task_shard,
                kind, shard, shard_count, chunk, event_name, starts, returns, amounts, others, event_days, event_details, has_names, user_ids, payload, segment_0
            FROM shard_outputs) PARTITION BY (task_kind, task_name, task_shard), segment_by => DESCRIPTOR(segment_0))));

-- refresh fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.named.first_load

-- rebuild fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.named.first_load

-- reload fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.named.first_load

-- erase fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.named.first_load

-- erase_check fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.named.first_load

-- pending fails: The store iceberg.app.store does not exist. If it was dropped, restore its backup. If it is new, run CREATE TABLE iceberg.app.store AS SELECT * FROM retention.named.first_load

-- report
SELECT
    message
FROM (
    SELECT *
    FROM UNNEST(retention_report((
        VALUES X'04524c444702000000ffffffff0f0000000000e492283e'))) AS derived (message));
