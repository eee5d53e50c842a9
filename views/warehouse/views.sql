-- Daily retention of new members, from dws.dws_member_add_day and dws.dws_member_start_day.
-- Run it in the catalog of those tables: trino --catalog hive -f views/warehouse/views.sql
-- It can be run again safely, and never touches the store.

-- Stop before anything is changed if a table has the name of one of these views.
SELECT fail('The table ' || table_schema || '.' || table_name || ' has the name of a view in this script, and is never dropped. Rename it with ALTER TABLE ... RENAME TO, and run the script again')
FROM information_schema.tables
WHERE table_type = 'BASE TABLE' AND table_schema || '.' || table_name IN ('dws.dws_member_events', 'dws.dws_member_retention_day', 'ads.ads_member_retention_count', 'ads.ads_member_retention_rate');

CREATE SCHEMA IF NOT EXISTS dws;
CREATE SCHEMA IF NOT EXISTS ads;

CREATE OR REPLACE VIEW dws.dws_member_events SECURITY INVOKER AS
SELECT true AS is_add, false AS is_app_start, device_id, uid, app_v, os_type, language, channel, area, brand, dt FROM dws.dws_member_add_day
UNION ALL
SELECT false, true, device_id, uid, app_v, os_type, language, channel, area, brand, dt FROM dws.dws_member_start_day;

-- BEGIN DECLARATION. For a read-only retention.sources-dir, warehouse.json takes its place.
DROP SCHEMA IF EXISTS retention.warehouse CASCADE;
CREATE SCHEMA retention.warehouse WITH (
    -- THE SETTINGS. The add table decides who is new, so a device that is added twice is in both cohorts.
    -- To count accounts, which a second phone does not make new again, write: user_id = 'uid', cohorts = 'first_time',
    user_id = 'device_id', cohorts = 'recurring',
    max_days = 30,
    -- If the tables drop old days, give the shorter of their ages, and the store keeps them. If they never do, write 'none'.
    -- Unset, a refresh fails if rows are missing.
    -- source_ttl = '90d',
    store = 'iceberg.dws.member_store',

    source = current_catalog || '.dws.dws_member_events',
    event_time = 'dt', partition_column = 'dt', whole_days = true,
    is_start = 'is_add', is_return = 'is_app_start', table_flag = 'is_add');
-- END DECLARATION

CREATE OR REPLACE VIEW ads.ads_member_retention_rate SECURITY INVOKER AS
SELECT
    CAST(cohort AS varchar) AS add_date,
    period_offset AS retention_day,
    retained AS retention_count,
    CAST(date_add('day', period_offset, cohort) AS varchar) AS dt,
    cohort_size AS new_mid_count,
    -- hundredths of a percent in whole numbers, so that it is rounded once, half up
    CAST((retained * 20000 + cohort_size) / (cohort_size * 2) * 0.01 AS decimal(10, 2)) AS retention_ratio
FROM retention.warehouse.retention_daily
WHERE period_offset > 0 AND is_complete;

CREATE OR REPLACE VIEW ads.ads_member_retention_count SECURITY INVOKER AS
SELECT add_date, retention_day, retention_count, dt
FROM ads.ads_member_retention_rate;

CREATE OR REPLACE VIEW dws.dws_member_retention_day SECURITY INVOKER AS
WITH events AS (
    SELECT *, retention_key(if(user_id = 'uid', uid, device_id)) AS member
    FROM dws.dws_member_events
    CROSS JOIN retention.warehouse.declaration
    WHERE CAST(dt AS date) <= CAST(current_timestamp AT TIME ZONE '+14:00' AS date)
),
adds AS (
    -- one whole row for each time that a member is new: the smallest, so always the same
    SELECT *, row_number() OVER (
        PARTITION BY member, if(cohorts = 'recurring', dt)
        ORDER BY dt, device_id, uid, app_v, os_type, language, channel, area, brand) AS choice
    FROM events
    WHERE is_add
),
starts AS (
    SELECT DISTINCT member, dt FROM events WHERE is_app_start
)
SELECT
    device_id, uid, app_v, os_type, language, channel, area, brand,
    adds.dt AS add_date,
    CAST(date_diff('day', CAST(adds.dt AS date), CAST(starts.dt AS date)) AS integer) AS retention_date,
    starts.dt
FROM adds
JOIN starts ON starts.member = adds.member
WHERE choice = 1 AND date_diff('day', CAST(adds.dt AS date), CAST(starts.dt AS date)) BETWEEN 1 AND max_days;

COMMENT ON VIEW dws.dws_member_events IS 'The add and start tables together';
COMMENT ON COLUMN dws.dws_member_events.is_app_start IS 'True for the start table';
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

-- The store of release 0.1.0 can hold days that the source has dropped.
SELECT fail('These views do not show the history in iceberg.dws.dws_member_activity_store yet. Run upgrade/warehouse.sql to move it into the new store')
FROM system.jdbc.tables
WHERE table_cat = 'iceberg' AND table_schem = 'dws'
HAVING bool_or(table_name = 'dws_member_activity_store') AND NOT bool_or(table_name = 'member_store');
