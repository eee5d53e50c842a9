-- Adds some days to the stored activity: bin/load template 2024-03-01 2024-03-07
-- Over JDBC, prepare each statement, and pass the first and the last day for its two ? marks.
-- A load only appends, and what is stored twice counts once, so it can be repeated and run in any order.

INSERT INTO iceberg.cohorts.activity_store
WITH days AS (
    SELECT
        if(first_day <= last_day, first_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS first_day,
        if(first_day <= last_day, last_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS last_day
    FROM (SELECT CAST(? AS date) AS first_day, CAST(? AS date) AS last_day)
)
SELECT CAST(uuid() AS varchar), retention_shard(user_id), is_start, is_return, retention_activity(user_id, event_date)
FROM cohorts.events, days
WHERE event_date BETWEEN first_day AND last_day AND (is_start OR is_return)
GROUP BY 2, 3, 4;
