-- Stored mode: the views of views.sql read activity from an Iceberg table, and no longer read the events.
-- Run it after views.sql, in the same catalog, then load your history with bin/load. It can be run again safely.
-- If your Iceberg catalog is not named iceberg, rename it here, in load.sql and in upkeep.sql.

CREATE SCHEMA IF NOT EXISTS iceberg.dws;

CREATE TABLE IF NOT EXISTS iceberg.dws.dws_member_activity_store (
    row_id varchar COMMENT 'Names this row for upkeep.sql',
    member_key varchar COMMENT 'The setting when the row was loaded',
    shard bigint,
    is_add boolean,
    newest_dt date,
    activity varbinary)
COMMENT 'The rows of dws.dws_member_activity, one set for each load'
WITH (format = 'PARQUET');

-- Devices and accounts never mix: after a change of member_key, load your history again.
CREATE OR REPLACE VIEW dws.dws_member_activity SECURITY INVOKER AS
SELECT shard, is_add, newest_dt, activity
FROM iceberg.dws.dws_member_activity_store
JOIN dws.dws_member_retention_settings USING (member_key);

COMMENT ON VIEW dws.dws_member_activity IS 'Who was added and who started the app on which days, in the form that retention() reads';
COMMENT ON COLUMN dws.dws_member_activity.shard IS 'retention_shard of the users in this row';
COMMENT ON COLUMN dws.dws_member_activity.is_add IS 'True for the add table, false for the start table';
COMMENT ON COLUMN dws.dws_member_activity.newest_dt IS 'The newest dt behind this row';
COMMENT ON COLUMN dws.dws_member_activity.activity IS 'An activity value';
