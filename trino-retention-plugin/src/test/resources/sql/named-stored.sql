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
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete, CAST("segment_plan" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_daily' AND (
        SELECT if(retention_check_store('retention_daily', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_daily', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_daily')));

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
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete, CAST("segment_plan" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_weekly' AND (
        SELECT if(retention_check_store('retention_weekly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_weekly', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_weekly')));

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
    SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete, CAST("segment_plan" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'retention_monthly' AND (
        SELECT if(retention_check_store('retention_monthly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('retention_monthly', 'row_count') AND coalesce(counted_kind, kind) IN ('retention_monthly')));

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
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete, active_users_7, active_users_28, CAST("segment_plan" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_daily' AND (
        SELECT if(retention_check_store('growth_daily', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_daily', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_daily')));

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
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete, CAST("segment_plan" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_weekly' AND (
        SELECT if(retention_check_store('growth_weekly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_weekly', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_weekly')));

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
    SELECT period, active_users, new_users, retained_users, resurrected_users, churned_users, total_users, is_complete, CAST("segment_plan" AS varchar) AS segment_0
    FROM "iceberg"."app"."store"
    WHERE kind = 'growth_monthly' AND (
        SELECT if(retention_check_store('growth_monthly', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
        FROM "iceberg"."app"."store"
        WHERE kind IN ('growth_monthly', 'row_count') AND coalesce(counted_kind, kind) IN ('growth_monthly')));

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
                SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), max(newest_day))
                FROM "iceberg"."app"."store"
                WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')) AS newest_day
            FROM (
                SELECT input.*, newest_days
                FROM (
                    SELECT shard, segment_0, start_activity, return_activity, amounts
                    FROM (
                        SELECT shard, starts AS start_activity, returns AS return_activity, amounts, CAST("segment_plan" AS varchar) AS segment_0
                        FROM "iceberg"."app"."store"
                        WHERE kind = 'activity' AND (
                            SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
                            FROM "iceberg"."app"."store"
                            WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity')))) AS input
                CROSS JOIN (
                    SELECT
                        retention_event_names(blobs[1]) AS event_names,
                        retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
                        from_big_endian_64(xxhash64(blobs[2])) AS store_version
                    FROM (
                        SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs)))) PARTITION BY shard,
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
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (day, events, skipped_events, is_expired, refreshed_at, rebuilt_at));

-- status
SELECT
    true AS "has_store",
    newest_day,
    refreshed_at,
    rebuilt_at,
    archived_through,
    (SELECT min(first_day) FROM (
        SELECT *
        FROM UNNEST(retention_event_statistics((
            SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(event_summary))
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS statistics (event_name, event_count, user_count, first_day, last_day))) AS "events_since"
FROM (
    SELECT *, (
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), max(newest_day))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')) AS newest_day
    FROM UNNEST(retention_status((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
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
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (refreshed_at, user_name, kind, partitions_read, rows_added, rows_removed, partitions_archived, users_erased));

-- gaps
SELECT
    day
FROM (
    SELECT *
    FROM UNNEST(retention_gaps((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (day));

-- events
SELECT
    event_name,
    event_count,
    user_count,
    first_day,
    last_day
FROM (
    SELECT *
    FROM UNNEST(retention_event_statistics((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(event_summary))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS statistics (event_name, event_count, user_count, first_day, last_day));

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
                    SELECT bitwise_left_shift(shard, 32) + chunk AS chunk_id, *, CAST(NULL AS varbinary) AS activity
                    FROM (
                        SELECT shard, chunk, event_name, segment_0, event_days, event_details AS event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)
                        WHERE event_name <> CAST('(any)' AS varchar)
                        UNION ALL
                        SELECT shard, chunk, CAST('(any)' AS varchar), segment_0, event_days, event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)))
                GROUP BY chunk_id, event_name) AS starts
            CROSS JOIN (
                SELECT event_names || CAST('(any)' AS varchar) AS return_events, retention_chunk_analysis(X'09726574656e74696f6e0103646179013c010a66697273745f74696d6500000105666972737401026f6e01066d6f6e6461790103646179010863616c656e64617200000000000000000000', NULL, newest_days) AS analysis
                FROM (
                    SELECT
                        retention_event_names(blobs[1]) AS event_names,
                        retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
                        from_big_endian_64(xxhash64(blobs[2])) AS store_version
                    FROM (
                        SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs)))
            CROSS JOIN UNNEST(return_events) AS names (return_event)
            LEFT JOIN (
                SELECT chunk_id, event_name, array_agg(ROW(true, activity, event_days, event_details)) AS parts
                FROM (
                    SELECT bitwise_left_shift(shard, 32) + chunk AS chunk_id, *, CAST(NULL AS varbinary) AS activity
                    FROM (
                        SELECT shard, chunk, event_name, segment_0, event_days, CAST(NULL AS varbinary) AS event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)
                        WHERE event_name <> CAST('(any)' AS varchar)
                        UNION ALL
                        SELECT shard, chunk, CAST('(any)' AS varchar), segment_0, event_days, CAST(NULL AS varbinary)
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)))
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
                    SELECT bitwise_left_shift(shard, 32) + chunk AS chunk_id, *, CAST(NULL AS varbinary) AS activity
                    FROM (
                        SELECT shard, chunk, event_name, segment_0, event_days, event_details AS event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)
                        WHERE event_name <> CAST('(any)' AS varchar)
                        UNION ALL
                        SELECT shard, chunk, CAST('(any)' AS varchar), segment_0, event_days, event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)))
                GROUP BY chunk_id, event_name) AS starts
            CROSS JOIN (
                SELECT event_names || CAST('(any)' AS varchar) AS return_events, retention_chunk_analysis(X'09726574656e74696f6e01047765656b0134010a66697273745f74696d6500000105666972737401026f6e01066d6f6e64617901047765656b010863616c656e64617200000000000000000000', NULL, newest_days) AS analysis
                FROM (
                    SELECT
                        retention_event_names(blobs[1]) AS event_names,
                        retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
                        from_big_endian_64(xxhash64(blobs[2])) AS store_version
                    FROM (
                        SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs)))
            CROSS JOIN UNNEST(return_events) AS names (return_event)
            LEFT JOIN (
                SELECT chunk_id, event_name, array_agg(ROW(true, activity, event_days, event_details)) AS parts
                FROM (
                    SELECT bitwise_left_shift(shard, 32) + chunk AS chunk_id, *, CAST(NULL AS varbinary) AS activity
                    FROM (
                        SELECT shard, chunk, event_name, segment_0, event_days, CAST(NULL AS varbinary) AS event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)
                        WHERE event_name <> CAST('(any)' AS varchar)
                        UNION ALL
                        SELECT shard, chunk, CAST('(any)' AS varchar), segment_0, event_days, CAST(NULL AS varbinary)
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)))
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
                    SELECT bitwise_left_shift(shard, 32) + chunk AS chunk_id, *, CAST(NULL AS varbinary) AS activity
                    FROM (
                        SELECT shard, chunk, event_name, segment_0, event_days, event_details AS event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)
                        WHERE event_name <> CAST('(any)' AS varchar)
                        UNION ALL
                        SELECT shard, chunk, CAST('(any)' AS varchar), segment_0, event_days, event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)))
                GROUP BY chunk_id, event_name) AS starts
            CROSS JOIN (
                SELECT event_names || CAST('(any)' AS varchar) AS return_events, retention_chunk_analysis(X'09726574656e74696f6e01056d6f6e74680130010a66697273745f74696d6500000105666972737401026f6e01066d6f6e64617901056d6f6e7468010863616c656e64617200000000000000000000', NULL, newest_days) AS analysis
                FROM (
                    SELECT
                        retention_event_names(blobs[1]) AS event_names,
                        retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
                        from_big_endian_64(xxhash64(blobs[2])) AS store_version
                    FROM (
                        SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs)))
            CROSS JOIN UNNEST(return_events) AS names (return_event)
            LEFT JOIN (
                SELECT chunk_id, event_name, array_agg(ROW(true, activity, event_days, event_details)) AS parts
                FROM (
                    SELECT bitwise_left_shift(shard, 32) + chunk AS chunk_id, *, CAST(NULL AS varbinary) AS activity
                    FROM (
                        SELECT shard, chunk, event_name, segment_0, event_days, CAST(NULL AS varbinary) AS event_details
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)
                        WHERE event_name <> CAST('(any)' AS varchar)
                        UNION ALL
                        SELECT shard, chunk, CAST('(any)' AS varchar), segment_0, event_days, CAST(NULL AS varbinary)
                        FROM (
                            SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)))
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
    SELECT result.*
    FROM (
        SELECT retention_merge_counters(retention_count_lists(analysis, lists, true)) AS counters
        FROM (
            SELECT array_agg(ROW(event_name, event_days, event_details)) AS lists
            FROM (
                SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names)
            GROUP BY shard, chunk)
        CROSS JOIN (
            SELECT retention_chunk_analysis(X'0a707265646963746f7273010e0138014400000000000105666972737400', NULL, newest_days) AS analysis
            FROM (
                SELECT
                    retention_event_names(blobs[1]) AS event_names,
                    retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
                    from_big_endian_64(xxhash64(blobs[2])) AS store_version
                FROM (
                    SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
                    FROM "iceberg"."app"."store"
                    WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs))))
    CROSS JOIN UNNEST(retention_predictor_rows(counters)) AS result (event_name, min_count, users_with, retained_with, users_without, retained_without, lift, correlation, difference_low, difference_high));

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
    SELECT
        shard, event_name, segment_0,
        retention_list_activity(event_days, event_details, user_keys) AS activity,
        retention_list_counts(event_days, user_keys) AS event_counts,
        retention_list_amounts(event_days, event_details, user_keys) AS amounts,
        newest_days,
        retention_pack_list(store_version, bitwise_left_shift(shard, 32) + chunk, event_days, event_details) AS packed_activity,
        retention_pack_list(store_version, bitwise_left_shift(shard, 32) + chunk, event_days, NULL) AS packed_counts
    FROM (
        SELECT shard, chunk, retention_chunk_keys(flatten(array_agg(ARRAY[starts, returns, others]))) AS user_keys
        FROM "iceberg"."app"."store"
        WHERE kind = 'activity'
        GROUP BY shard, chunk)
    JOIN (
        SELECT shard, chunk, event_name, event_days, event_details, CAST("segment_plan" AS varchar) AS segment_0 FROM "iceberg"."app"."store" WHERE kind = 'events' AND has_names) USING (shard, chunk)
    CROSS JOIN (
        SELECT
            retention_event_names(blobs[1]) AS event_names,
            retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
            from_big_endian_64(xxhash64(blobs[2])) AS store_version
        FROM (
            SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs)));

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
            SELECT shard, starts AS start_activity, returns AS return_activity, amounts, CAST("segment_plan" AS varchar) AS segment_0
            FROM "iceberg"."app"."store"
            WHERE kind = 'activity' AND (
                SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
                FROM "iceberg"."app"."store"
                WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity')))) AS input
    CROSS JOIN (
        SELECT
            retention_event_names(blobs[1]) AS event_names,
            retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
            from_big_endian_64(xxhash64(blobs[2])) AS store_version
        FROM (
            SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs)));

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
                        SELECT shard, starts AS start_activity, returns AS return_activity, amounts, CAST("segment_plan" AS varchar) AS segment_0
                        FROM "iceberg"."app"."store"
                        WHERE kind = 'activity' AND (
                            SELECT if(retention_check_store('activity', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), true)
                            FROM "iceberg"."app"."store"
                            WHERE kind IN ('activity', 'row_count') AND coalesce(counted_kind, kind) IN ('activity')))) AS input
                CROSS JOIN (
                    SELECT
                        retention_event_names(blobs[1]) AS event_names,
                        retention_newest_days(retention_event_days(blobs[2])) AS newest_days,
                        from_big_endian_64(xxhash64(blobs[2])) AS store_version
                    FROM (
                        SELECT if(retention_check_store('ledger, activity, events', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), ARRAY[arbitrary(event_summary), arbitrary(ledger)])
                        FROM "iceberg"."app"."store"
                        WHERE kind IN ('ledger', 'activity', 'events', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events')) AS summary (blobs)))) PARTITION BY shard,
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

-- first_load fails: The store iceberg.app.store exists, and a first load would lose its history. Read retention.named.refresh instead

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
            VALUES X'04525245510107524546524553480f726574656e74696f6e2e6e616d65640f726574656e74696f6e2e6e616d65640f686976652e6170702e6576656e7473176576656e745f74696d6520226576656e745f74696d6522030a6576656e745f6e616d6506616374696f6e0a6576656e745f74696d650a6576656e745f74696d6507757365725f696407757365725f69640104706c616e0776617263686172000005554e53455400000100000000b65d3284'),
        stored_ledger (ledger) AS (
            SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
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
                            WHERE retention_partition(0, "event_time" IS NULL) >= 0) AS source
                        JOIN (
                            SELECT partition_id, min(low) AS low, max(high) AS high
                            FROM (
                                SELECT
                                    array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                                    array_agg(ROW(partition_id, low, high)) AS group_keys
                                FROM (
                                    SELECT partition_id, min(key_0) AS low, max(key_0) AS high, file_version, date_format, count(*) AS row_count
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
                                        WHERE retention_partition(0, "event_time" IS NULL) >= 0)
                                    GROUP BY partition_id, file_version, date_format))
                            CROSS JOIN UNNEST(group_keys, retention_select_groups((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request), groups))
                                AS counted (partition_id, low, high, is_selected)
                            WHERE is_selected
                            GROUP BY partition_id) AS changed
                        ON source.partition_id = changed.partition_id AND source.key_0 >= changed.low AND source.key_0 <= changed.high))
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
                user_ids, CAST("segment_plan" AS varchar) AS segment_0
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
                    SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
                    FROM "iceberg"."app"."store"
                    WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), (SELECT request FROM refresh_request), groups, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger')) AS plans
                FROM (
                    SELECT
                        array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                        array_agg(ROW(partition_id, low, high)) AS group_keys
                    FROM (
                        SELECT partition_id, min(key_0) AS low, max(key_0) AS high, file_version, date_format, count(*) AS row_count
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
                            WHERE retention_partition(0, "event_time" IS NULL) >= 0)
                        GROUP BY partition_id, file_version, date_format)))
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
            VALUES X'0452524551010752454255494c440f726574656e74696f6e2e6e616d65640f726574656e74696f6e2e6e616d65640f686976652e6170702e6576656e7473176576656e745f74696d6520226576656e745f74696d6522030a6576656e745f6e616d6506616374696f6e0a6576656e745f74696d650a6576656e745f74696d6507757365725f696407757365725f69640104706c616e0776617263686172000005554e53455400000100000000b77a8761'),
        stored_ledger (ledger) AS (
            SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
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
                            WHERE retention_partition(0, "event_time" IS NULL) >= 0) AS source
                        JOIN (
                            SELECT partition_id, min(low) AS low, max(high) AS high
                            FROM (
                                SELECT
                                    array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                                    array_agg(ROW(partition_id, low, high)) AS group_keys
                                FROM (
                                    SELECT partition_id, min(key_0) AS low, max(key_0) AS high, file_version, date_format, count(*) AS row_count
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
                                        WHERE retention_partition(0, "event_time" IS NULL) >= 0)
                                    GROUP BY partition_id, file_version, date_format))
                            CROSS JOIN UNNEST(group_keys, retention_select_groups((SELECT ledger FROM stored_ledger), (SELECT request FROM refresh_request), groups))
                                AS counted (partition_id, low, high, is_selected)
                            WHERE is_selected
                            GROUP BY partition_id) AS changed
                        ON source.partition_id = changed.partition_id AND source.key_0 >= changed.low AND source.key_0 <= changed.high))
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
                user_ids, CAST("segment_plan" AS varchar) AS segment_0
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
                    SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
                    FROM "iceberg"."app"."store"
                    WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), (SELECT request FROM refresh_request), groups, (SELECT greatest(coalesce(max(shard_count), 1), BIGINT '16') FROM "iceberg"."app"."store" WHERE kind = 'ledger')) AS plans
                FROM (
                    SELECT
                        array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                        array_agg(ROW(partition_id, low, high)) AS group_keys
                    FROM (
                        SELECT partition_id, min(key_0) AS low, max(key_0) AS high, file_version, date_format, count(*) AS row_count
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
                            WHERE retention_partition(0, "event_time" IS NULL) >= 0)
                        GROUP BY partition_id, file_version, date_format)))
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
            SELECT if(retention_check_store('ledger, activity, events, ids', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
            FROM "iceberg"."app"."store"
            WHERE kind IN ('ledger', 'activity', 'events', 'ids', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger', 'activity', 'events', 'ids')), X'04525245510107524546524553480f726574656e74696f6e2e6e616d65640f726574656e74696f6e2e6e616d65640f686976652e6170702e6576656e7473176576656e745f74696d6520226576656e745f74696d6522030a6576656e745f6e616d6506616374696f6e0a6576656e745f74696d650a6576656e745f74696d6507757365725f696407757365725f69640104706c616e0776617263686172000005554e53455400000100000000b65d3284', groups) AS changes
        FROM (
            SELECT
                array_agg(ARRAY[partition_id, row_count, file_version, date_format]) AS groups,
                array_agg(ROW(partition_id, low, high)) AS group_keys
            FROM (
                SELECT partition_id, min(key_0) AS low, max(key_0) AS high, file_version, date_format, count(*) AS row_count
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
                    WHERE retention_partition(0, "event_time" IS NULL) >= 0)
                GROUP BY partition_id, file_version, date_format)))
    CROSS JOIN UNNEST(changes) AS pending (day, table_flag, stored_rows, source_rows, action));

-- report
SELECT
    message
FROM (
    SELECT *
    FROM UNNEST(retention_report((
        SELECT if(retention_check_store('ledger', 'Find the last good snapshot in iceberg.app."store$snapshots", and run CREATE OR REPLACE TABLE iceberg.app.store AS SELECT * FROM iceberg.app.store FOR VERSION AS OF its snapshot_id', count(*), count(store_v2_e424220b00_8eb03b1654_d08ef87761), count(row_count), sum(row_count)), arbitrary(ledger))
        FROM "iceberg"."app"."store"
        WHERE kind IN ('ledger', 'row_count') AND coalesce(counted_kind, kind) IN ('ledger')))) AS derived (message));
