-- Stored mode: the views of views.sql read activity from an Iceberg table, and no longer read the events.
-- Run it after views.sql, in the same catalog, then load your history with bin/load. It can be run again safely.
-- If your Iceberg catalog is not named iceberg, rename it here, in load.sql and in upkeep.sql.

CREATE SCHEMA IF NOT EXISTS iceberg.dashboards;

CREATE TABLE IF NOT EXISTS iceberg.dashboards.user_activity_store (
    row_id varchar COMMENT 'Names this row for upkeep.sql',
    shard bigint,
    is_engagement boolean,
    analytics_consent varchar,
    geo_location varchar,
    newest_date date,
    activity varbinary)
COMMENT 'The rows of dashboards.user_activity_values, one set for each load'
WITH (format = 'PARQUET');

CREATE TABLE IF NOT EXISTS iceberg.dashboards.user_month_store (
    row_id varchar COMMENT 'Names this row for upkeep.sql',
    user_pseudo_id varchar,
    event_month date,
    is_engagement boolean,
    last_date date,
    analytics_consent varchar,
    geo_location varchar)
COMMENT 'The rows of dashboards.user_months, one set for each load'
WITH (format = 'PARQUET');

CREATE OR REPLACE VIEW dashboards.user_activity_values SECURITY INVOKER AS
SELECT shard, is_engagement, analytics_consent, geo_location, newest_date, activity
FROM iceberg.dashboards.user_activity_store;

CREATE OR REPLACE VIEW dashboards.user_months SECURITY INVOKER AS
SELECT user_pseudo_id, event_month, is_engagement, last_date, analytics_consent, geo_location
FROM iceberg.dashboards.user_month_store;

COMMENT ON VIEW dashboards.user_activity_values IS 'Who was active on which days, in the form that retention() reads';
COMMENT ON COLUMN dashboards.user_activity_values.shard IS 'retention_shard of the users in this row';
COMMENT ON COLUMN dashboards.user_activity_values.is_engagement IS 'True for user_engagement events';
COMMENT ON COLUMN dashboards.user_activity_values.analytics_consent IS 'The analytic_type property on the event. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_activity_values.geo_location IS 'geo.country on the event';
COMMENT ON COLUMN dashboards.user_activity_values.newest_date IS 'The newest day behind this row';
COMMENT ON COLUMN dashboards.user_activity_values.activity IS 'An activity value';

COMMENT ON VIEW dashboards.user_months IS 'The events of each user and month, summed up';
COMMENT ON COLUMN dashboards.user_months.user_pseudo_id IS 'The user';
COMMENT ON COLUMN dashboards.user_months.event_month IS 'The first day of the month';
COMMENT ON COLUMN dashboards.user_months.is_engagement IS 'True for user_engagement events';
COMMENT ON COLUMN dashboards.user_months.last_date IS 'The last day with such an event';
COMMENT ON COLUMN dashboards.user_months.analytics_consent IS 'The smallest of the month. The analytic_type property on the event. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_months.geo_location IS 'The smallest of the month. geo.country on the event';
