-- Stored mode: the views of views.sql read activity from an Iceberg table, and no longer read the events.
-- Run it after views.sql, in the same catalog, then load your history with bin/load. It can be run again safely.
-- If your Iceberg catalog is not named iceberg, rename it here, in load.sql and in upkeep.sql.

CREATE SCHEMA IF NOT EXISTS iceberg.cohorts;

CREATE TABLE IF NOT EXISTS iceberg.cohorts.activity_store (
    row_id varchar COMMENT 'Names this row for upkeep.sql',
    shard bigint,
    is_start boolean,
    is_return boolean,
    activity varbinary)
COMMENT 'The rows of cohorts.activity, one set for each load'
WITH (format = 'PARQUET');

CREATE OR REPLACE VIEW cohorts.activity SECURITY INVOKER AS
SELECT shard, is_start, is_return, activity
FROM iceberg.cohorts.activity_store;

COMMENT ON VIEW cohorts.activity IS 'Who was active on which days, in the form that retention() reads';
COMMENT ON COLUMN cohorts.activity.shard IS 'retention_shard of the users in this row';
COMMENT ON COLUMN cohorts.activity.is_start IS 'Whether the event can put a user in a cohort';
COMMENT ON COLUMN cohorts.activity.is_return IS 'Whether the event counts as coming back';
COMMENT ON COLUMN cohorts.activity.activity IS 'An activity value';
