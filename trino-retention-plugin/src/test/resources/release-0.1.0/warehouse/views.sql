-- Daily retention of new members, from dws.dws_member_add_day and dws.dws_member_start_day.
-- Run it in the catalog of those tables: trino --catalog hive -f views/warehouse/views.sql
-- It can be run again safely. In stored mode, run stored.sql again after it.

-- Stop before anything is changed if a table has the name of one of these views.
SELECT fail('The table ' || table_schema || '.' || table_name || ' has the name of a view in this script, and is never dropped. Rename it with ALTER TABLE ... RENAME TO, and run the script again')
FROM information_schema.tables
WHERE table_type = 'BASE TABLE' AND (
    (table_schema = 'dws' AND table_name IN ('dws_member_retention_settings', 'dws_member_events', 'dws_member_activity', 'dws_member_retention_day'))
    OR (table_schema = 'ads' AND table_name IN ('ads_member_retention_count', 'ads_member_retention_rate')));

CREATE SCHEMA IF NOT EXISTS dws;
CREATE SCHEMA IF NOT EXISTS ads;

-- The two settings. Edit them here.
CREATE OR REPLACE VIEW dws.dws_member_retention_settings SECURITY INVOKER AS
SELECT
    30 AS max_days,
    VARCHAR 'device_id' AS member_key;

CREATE OR REPLACE VIEW dws.dws_member_events SECURITY INVOKER AS
SELECT
    CASE member_key
        WHEN 'device_id' THEN device_id
        WHEN 'uid' THEN uid
        ELSE CAST(fail('member_key must be device_id or uid') AS varchar)
    END AS member,
    is_add, device_id, uid, app_v, os_type, language, channel, area, brand, dt
FROM (
    SELECT true AS is_add, device_id, uid, app_v, os_type, language, channel, area, brand, dt FROM dws.dws_member_add_day
    UNION ALL
    SELECT false, device_id, uid, app_v, os_type, language, channel, area, brand, dt FROM dws.dws_member_start_day
)
CROSS JOIN dws.dws_member_retention_settings
-- a partition from the future must not count as the newest data
WHERE CAST(dt AS date) <= CAST(current_timestamp AT TIME ZONE '+14:00' AS date);

-- stored.sql replaces this view with one over an Iceberg table.
CREATE OR REPLACE VIEW dws.dws_member_activity SECURITY INVOKER AS
SELECT retention_shard(member) AS shard, is_add, max(CAST(dt AS date)) AS newest_dt, retention_activity(member, dt) AS activity
FROM dws.dws_member_events
GROUP BY 1, 2;

CREATE OR REPLACE VIEW ads.ads_member_retention_rate SECURITY INVOKER AS
WITH source AS (
    SELECT
        if(is_add, activity) AS start_activity,
        if(NOT is_add, activity) AS return_activity,
        -- the same in every row: as a segment it reaches the filter below without a second scan
        max(if(NOT is_add, newest_dt)) OVER () AS newest_start
    FROM dws.dws_member_activity
),
-- Arguments must be constants, so there is a call for each member_key, and Trino plans only the one in use.
-- The far as_of zero-fills up to today, and the filter below cuts that at the newest start.
grid AS (
    -- the add table decides who is new, so a device that is added twice is in both cohorts
    SELECT *
    FROM TABLE(retention.system.retention(
        source => TABLE(source), granularity => 'day', max_offset => 1000, as_of => DATE '9999-12-31',
        segment_by => DESCRIPTOR(newest_start), cohorts => 'recurring'))
    JOIN dws.dws_member_retention_settings ON member_key = 'device_id'
    UNION ALL
    -- a second phone does not make an account new again
    SELECT *
    FROM TABLE(retention.system.retention(
        source => TABLE(source), granularity => 'day', max_offset => 1000, as_of => DATE '9999-12-31',
        segment_by => DESCRIPTOR(newest_start), cohorts => 'first_time'))
    JOIN dws.dws_member_retention_settings ON member_key <> 'device_id'
)
SELECT
    CAST(cohort AS varchar) AS add_date,
    period_offset AS retention_day,
    retained AS retention_count,
    CAST(date_add('day', period_offset, cohort) AS varchar) AS dt,
    cohort_size AS new_mid_count,
    -- hundredths of a percent in whole numbers, so that it is rounded once, half up
    CAST((retained * 20000 + cohort_size) / (cohort_size * 2) * 0.01 AS decimal(10, 2)) AS retention_ratio
FROM grid
WHERE period_offset BETWEEN 1 AND if(max_days <= 1000, max_days, CAST(fail('max_days can be at most 1000') AS integer))
    AND date_add('day', period_offset, cohort) <= newest_start;

CREATE OR REPLACE VIEW ads.ads_member_retention_count SECURITY INVOKER AS
SELECT add_date, retention_day, retention_count, dt
FROM ads.ads_member_retention_rate;

CREATE OR REPLACE VIEW dws.dws_member_retention_day SECURITY INVOKER AS
WITH adds AS (
    -- one whole row for each device and day, or for each account: the smallest, so always the same
    SELECT *, row_number() OVER (
        PARTITION BY member, if(member_key = 'device_id', dt)
        ORDER BY dt, device_id, uid, app_v, os_type, language, channel, area, brand) AS choice
    FROM dws.dws_member_events
    CROSS JOIN dws.dws_member_retention_settings
    WHERE is_add AND member <> ''
),
starts AS (
    SELECT DISTINCT member, dt FROM dws.dws_member_events WHERE NOT is_add
)
SELECT
    device_id, uid, app_v, os_type, language, channel, area, brand,
    adds.dt AS add_date,
    CAST(date_diff('day', CAST(adds.dt AS date), CAST(starts.dt AS date)) AS integer) AS retention_date,
    starts.dt
FROM adds
JOIN starts ON starts.member = adds.member
WHERE choice = 1 AND date_diff('day', CAST(adds.dt AS date), CAST(starts.dt AS date)) BETWEEN 1 AND max_days;

COMMENT ON VIEW dws.dws_member_retention_settings IS 'The settings of the member retention views';
COMMENT ON COLUMN dws.dws_member_retention_settings.max_days IS 'The last retention day shown, up to 1000';
COMMENT ON COLUMN dws.dws_member_retention_settings.member_key IS 'What a member is: device_id or uid';

COMMENT ON VIEW dws.dws_member_events IS 'The add and start tables together';
COMMENT ON COLUMN dws.dws_member_events.member IS 'device_id or uid, as the settings say';
COMMENT ON COLUMN dws.dws_member_events.is_add IS 'True for the add table, false for the start table';
COMMENT ON COLUMN dws.dws_member_events.device_id IS 'The device';
COMMENT ON COLUMN dws.dws_member_events.uid IS 'The account';
COMMENT ON COLUMN dws.dws_member_events.app_v IS 'App version';
COMMENT ON COLUMN dws.dws_member_events.os_type IS 'Operating system';
COMMENT ON COLUMN dws.dws_member_events.language IS 'Language';
COMMENT ON COLUMN dws.dws_member_events.channel IS 'Acquisition channel';
COMMENT ON COLUMN dws.dws_member_events.area IS 'Area';
COMMENT ON COLUMN dws.dws_member_events.brand IS 'Device brand';
COMMENT ON COLUMN dws.dws_member_events.dt IS 'The day of the event';

COMMENT ON VIEW dws.dws_member_activity IS 'Who was added and who started the app on which days, in the form that retention() reads';
COMMENT ON COLUMN dws.dws_member_activity.shard IS 'retention_shard of the users in this row';
COMMENT ON COLUMN dws.dws_member_activity.is_add IS 'True for the add table, false for the start table';
COMMENT ON COLUMN dws.dws_member_activity.newest_dt IS 'The newest dt behind this row';
COMMENT ON COLUMN dws.dws_member_activity.activity IS 'An activity value';

COMMENT ON VIEW ads.ads_member_retention_rate IS 'The share of each day''s new members who came back N days later';
COMMENT ON COLUMN ads.ads_member_retention_rate.add_date IS 'The day on which the members were added';
COMMENT ON COLUMN ads.ads_member_retention_rate.retention_day IS 'Days since add_date, from 1';
COMMENT ON COLUMN ads.ads_member_retention_rate.retention_count IS 'Members of add_date who started the app on dt';
COMMENT ON COLUMN ads.ads_member_retention_rate.dt IS 'add_date plus retention_day';
COMMENT ON COLUMN ads.ads_member_retention_rate.new_mid_count IS 'Members added on add_date';
COMMENT ON COLUMN ads.ads_member_retention_rate.retention_ratio IS 'retention_count as a percentage of new_mid_count';

COMMENT ON VIEW ads.ads_member_retention_count IS 'How many of each day''s new members came back N days later';
COMMENT ON COLUMN ads.ads_member_retention_count.add_date IS 'The day on which the members were added';
COMMENT ON COLUMN ads.ads_member_retention_count.retention_day IS 'Days since add_date, from 1';
COMMENT ON COLUMN ads.ads_member_retention_count.retention_count IS 'Members of add_date who started the app on dt';
COMMENT ON COLUMN ads.ads_member_retention_count.dt IS 'add_date plus retention_day';

COMMENT ON VIEW dws.dws_member_retention_day IS 'One row for each member, add date and day on which they came back';
COMMENT ON COLUMN dws.dws_member_retention_day.device_id IS 'The device, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.uid IS 'The account, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.app_v IS 'App version, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.os_type IS 'Operating system, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.language IS 'Language, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.channel IS 'Acquisition channel, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.area IS 'Area, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.brand IS 'Device brand, from the add row';
COMMENT ON COLUMN dws.dws_member_retention_day.add_date IS 'The day on which the member was added';
COMMENT ON COLUMN dws.dws_member_retention_day.retention_date IS 'Days since add_date, from 1';
COMMENT ON COLUMN dws.dws_member_retention_day.dt IS 'The day on which the member came back';
