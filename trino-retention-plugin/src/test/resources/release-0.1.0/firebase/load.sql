-- Adds some days to the stored activity: bin/load firebase 2024-03-01 2024-03-07
-- Over JDBC, prepare each statement, and pass the first and the last day for its two ? marks.
-- A load only appends, and what is stored twice counts once, so it can be repeated and run in any order.

INSERT INTO iceberg.dashboards.user_activity_store
WITH days AS (
    SELECT
        if(first_day <= last_day, first_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS first_day,
        if(first_day <= last_day, last_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS last_day
    FROM (SELECT CAST(? AS date) AS first_day, CAST(? AS date) AS last_day)
)
SELECT
    CAST(uuid() AS varchar), retention_shard(user_pseudo_id, 32), is_engagement, analytics_consent, geo_location,
    max(event_day), retention_activity(user_pseudo_id, event_day)
FROM dashboards.user_events, days
WHERE event_date BETWEEN date_format(first_day, '%Y%m%d') AND date_format(last_day, '%Y%m%d')
GROUP BY 2, 3, 4, 5;

INSERT INTO iceberg.dashboards.user_month_store
WITH days AS (
    SELECT
        if(first_day <= last_day, first_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS first_day,
        if(first_day <= last_day, last_day, CAST(fail('Give the first and the last day to load, in that order') AS date)) AS last_day
    FROM (SELECT CAST(? AS date) AS first_day, CAST(? AS date) AS last_day)
)
SELECT
    CAST(uuid() AS varchar), user_pseudo_id, date_trunc('month', event_day), is_engagement,
    max(event_day), min(analytics_consent), min(geo_location)
FROM dashboards.user_events, days
WHERE event_date BETWEEN date_format(first_day, '%Y%m%d') AND date_format(last_day, '%Y%m%d')
GROUP BY 2, 3, 4;
