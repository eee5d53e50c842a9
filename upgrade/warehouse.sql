-- Moves the warehouse store of release 0.1.0 into the new store. The old table is only read. CHANGELOG.md has the steps.
-- First set source_ttl in views.sql, to an age or to 'none', and run that. It decides whether the source's rows replace an old day.

SELECT fail('The old store has no rows for the user_id that views.sql declares. Set it as member_key was, and run views.sql again')
FROM retention.warehouse.declaration
WHERE user_id NOT IN (SELECT member_key FROM iceberg.dws.dws_member_activity_store);

SELECT fail('The store iceberg.dws.member_store exists already. If a first load made it, rename it and run this again')
FROM iceberg.information_schema.columns
WHERE table_schema = 'dws' AND table_name = 'member_store'
HAVING bool_or(column_name = 'ledger') AND NOT bool_or(column_name = 'imported_history');

-- The table begins with the store's own columns, because a Hive metastore refuses a replacement that has other types in the same positions.
CREATE TABLE IF NOT EXISTS iceberg.dws.member_store AS
SELECT layout.*, history.*
FROM (
    SELECT true AS imported_history, is_add, if(is_add, activity) AS start_activity, if(NOT is_add, activity) AS return_activity
    FROM iceberg.dws.dws_member_activity_store
    JOIN retention.warehouse.declaration ON member_key = user_id) AS history
LEFT JOIN (SELECT * FROM retention.warehouse.first_load LIMIT 0) AS layout ON true;

CREATE OR REPLACE TABLE iceberg.dws.member_store AS SELECT * FROM retention.warehouse.rebuild;

DROP VIEW IF EXISTS dws.dws_member_activity;
DROP VIEW IF EXISTS dws.dws_member_retention_settings;
