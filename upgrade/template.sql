-- Turns the template views of release 0.1.0 into a declared source, and moves their store into its own.
-- The old table is only read. CHANGELOG.md has the steps.
-- First set source_ttl below, to an age or to 'none'. It decides whether the source's rows replace an old day.

SELECT fail('The store iceberg.cohorts.store exists already. If a first load made it, rename it and run this again')
FROM iceberg.information_schema.columns
WHERE table_schema = 'cohorts' AND table_name = 'store'
HAVING bool_or(column_name = 'ledger') AND NOT bool_or(column_name = 'imported_history');

DROP SCHEMA IF EXISTS retention.cohorts CASCADE;
CREATE SCHEMA retention.cohorts WITH (
    -- source_ttl = '90d',
    source = current_catalog || '.cohorts.events', event_time = 'event_date', store = 'iceberg.cohorts.store');

-- The table begins with the store's own columns, because a Hive metastore refuses a replacement that has other types in the same positions.
CREATE TABLE IF NOT EXISTS iceberg.cohorts.store AS
SELECT layout.*, true AS imported_history, if(old.is_start, old.activity) AS start_activity, if(old.is_return, old.activity) AS return_activity
FROM iceberg.cohorts.activity_store AS old
LEFT JOIN (SELECT * FROM retention.cohorts.first_load LIMIT 0) AS layout ON true;

CREATE OR REPLACE TABLE iceberg.cohorts.store AS SELECT * FROM retention.cohorts.rebuild;

-- The old names keep working, and cohorts.curve follows them.
CREATE OR REPLACE VIEW cohorts.daily SECURITY INVOKER AS
SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete FROM retention.cohorts.retention_daily;

CREATE OR REPLACE VIEW cohorts.weekly SECURITY INVOKER AS
SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete FROM retention.cohorts.retention_weekly;

CREATE OR REPLACE VIEW cohorts.monthly SECURITY INVOKER AS
SELECT cohort, period_offset, cohort_size, retained, retention_rate, is_complete FROM retention.cohorts.retention_monthly;

DROP VIEW IF EXISTS cohorts.activity;
