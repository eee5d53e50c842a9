-- The source tables of the warehouse and Firebase views, made from the sample in app.events.

CREATE SCHEMA IF NOT EXISTS dws;
CREATE SCHEMA IF NOT EXISTS analytics;

CREATE TABLE IF NOT EXISTS dws.dws_member_start_day WITH (format = 'PARQUET', partitioned_by = ARRAY['dt']) AS
SELECT DISTINCT
    user_id AS device_id, substr(user_id, 1, 8) AS uid, VARCHAR '2.4.0' AS app_v, platform AS os_type,
    VARCHAR 'en' AS language, VARCHAR 'store' AS channel, country AS area, VARCHAR 'other' AS brand, dt
FROM app.events
WHERE dt >= '2024-11-15';

CREATE TABLE IF NOT EXISTS dws.dws_member_add_day WITH (format = 'PARQUET', partitioned_by = ARRAY['dt']) AS
SELECT starts.*
FROM dws.dws_member_start_day starts
JOIN (SELECT user_id, min(dt) AS first_day FROM app.events GROUP BY user_id) users ON device_id = user_id AND dt = first_day;

CREATE TABLE IF NOT EXISTS analytics.events WITH (format = 'PARQUET') AS
SELECT
    replace(dt, '-') AS event_date,
    date_diff('millisecond', TIMESTAMP '1970-01-01 00:00:00', event_time) * 1000 AS event_timestamp,
    if(event_name = 'share', event_name, 'user_engagement') AS event_name,
    user_id AS user_pseudo_id,
    CAST(ROW(if(user_id < '08', '(not set)', country)) AS row(country varchar)) AS geo,
    CAST(ARRAY[ROW('analytic_type', ROW(CASE WHEN user_id LIKE '%0' THEN '' WHEN substr(user_id, -1) < '5' THEN 'denied' ELSE 'granted' END))]
        AS array(row(key varchar, value row(string_value varchar)))) AS user_properties
FROM app.events;
