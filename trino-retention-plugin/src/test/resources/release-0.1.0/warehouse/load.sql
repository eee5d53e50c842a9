-- Adds some days to the stored activity: bin/load warehouse 2024-03-01 2024-03-07
-- Over JDBC, prepare each statement, and pass the first and the last day for its two ? marks.
-- A load only appends, and what is stored twice counts once, so it can be repeated and run in any order.

INSERT INTO iceberg.dws.dws_member_activity_store
WITH days AS (
    SELECT
        if(first_day <= last_day, first_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS first_day,
        if(first_day <= last_day, last_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS last_day
    FROM (SELECT CAST(? AS date) AS first_day, CAST(? AS date) AS last_day)
)
SELECT CAST(uuid() AS varchar), member_key, retention_shard(member), is_add, max(CAST(dt AS date)), retention_activity(member, dt)
FROM dws.dws_member_events, dws.dws_member_retention_settings, days
WHERE dt BETWEEN CAST(first_day AS varchar) AND CAST(last_day AS varchar)
GROUP BY 2, 3, 4;
