-- Moves the Firebase stores of release 0.1.0 into the new store. The old tables are only read. CHANGELOG.md has the steps.
-- First set source_ttl in views.sql, to an age or to 'none', and run that. It decides whether the source's rows replace an old day.

SELECT fail('The store iceberg.dashboards.user_store exists already. If a first load made it, rename it and run this again')
FROM iceberg.information_schema.columns
WHERE table_schema = 'dashboards' AND table_name = 'user_store'
HAVING bool_or(column_name = 'ledger') AND NOT bool_or(column_name = 'imported_history');

-- The table begins with the store's own columns, because a Hive metastore refuses a replacement that has other types in the same positions.
CREATE TABLE IF NOT EXISTS iceberg.dashboards.user_store AS
SELECT layout.*, history.*
FROM (
    SELECT
        true AS imported_history, analytics_consent, geo_location,
        if(is_engagement OR is_start = 'is_event', activity) AS start_activity,
        if(is_engagement, activity) AS return_activity,
        CAST(NULL AS varchar) AS user_id
    FROM iceberg.dashboards.user_activity_store
    CROSS JOIN retention.firebase.declaration
    UNION ALL
    SELECT DISTINCT true, NULL, NULL, NULL, NULL, user_pseudo_id
    FROM iceberg.dashboards.user_month_store) AS history
LEFT JOIN (SELECT * FROM retention.firebase.first_load LIMIT 0) AS layout ON true;

CREATE OR REPLACE TABLE iceberg.dashboards.user_store AS SELECT * FROM retention.firebase.rebuild;

DROP VIEW IF EXISTS dashboards.user_activity_values;
DROP VIEW IF EXISTS dashboards.user_months;
DROP VIEW IF EXISTS dashboards.user_retention_settings;
