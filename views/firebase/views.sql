-- Monthly retention from the Firebase (Google Analytics 4) export in analytics.events.
-- Run it in the catalog of that table: trino --catalog hive -f views/firebase/views.sql
-- It can be run again safely, and never touches the store.

-- Stop before anything is changed if a table has the name of one of these views.
SELECT fail('The table ' || table_schema || '.' || table_name || ' has the name of a view in this script, and is never dropped. Rename it with ALTER TABLE ... RENAME TO, and run the script again')
FROM information_schema.tables
WHERE table_type = 'BASE TABLE' AND table_schema || '.' || table_name IN ('dashboards.user_events', 'dashboards.user_retention', 'dashboards.user_activities');

CREATE SCHEMA IF NOT EXISTS dashboards;

CREATE OR REPLACE VIEW dashboards.user_events SECURITY INVOKER AS
SELECT
    user_pseudo_id,
    event_date,
    true AS is_event,
    coalesce(event_name = 'user_engagement', false) AS is_engagement,
    CAST(nullif(consent, '') AS varchar) AS analytics_consent,
    CAST(nullif(nullif(geo.country, ''), '(not set)') AS varchar) AS geo_location
FROM (
    SELECT
        *,
        -- the casts are for exports in which these fields are typed as integers
        reduce(user_properties, CAST(NULL AS varchar), (smallest, p) -> if(CAST(p.key AS varchar) = 'analytic_type' AND CAST(p.value.string_value AS varchar) NOT IN ('', '(not set)') AND coalesce(CAST(p.value.string_value AS varchar) < smallest, true), CAST(p.value.string_value AS varchar), smallest), smallest -> smallest) AS consent
    FROM analytics.events
);

-- BEGIN DECLARATION. For a read-only retention.sources-dir, firebase.json takes its place.
DROP SCHEMA IF EXISTS retention.firebase CASCADE;
CREATE SCHEMA retention.firebase WITH (
    -- THE SETTINGS. With 'is_event', a user's cohort and labels come from events of any kind.
    is_start = 'is_engagement',
    -- With 'min', a label is the smallest value ever seen, so a later event can change finished months.
    segment_value = 'first_known',
    -- If the table drops old days, give their age, and the store keeps them. If it never does, write 'none'. Unset, a refresh fails if rows are missing.
    -- source_ttl = '90d',
    store = 'iceberg.dashboards.user_store',

    source = current_catalog || '.dashboards.user_events',
    user_id = 'user_pseudo_id', event_time = 'event_date', partition_column = 'event_date', is_return = 'is_engagement',
    segments = ARRAY['analytics_consent', 'geo_location'], keep_ids = true, max_months = 10000);
-- END DECLARATION

CREATE OR REPLACE VIEW dashboards.user_retention SECURITY INVOKER AS
SELECT
    year(cohort) AS cohort_year,
    month(cohort) AS cohort_month,
    period_offset AS month_diff,
    retained AS number_of_users,
    cohort_size AS max_number_of_users,
    analytics_consent,
    geo_location,
    cohort,
    is_complete
FROM retention.firebase.retention_monthly;

CREATE OR REPLACE VIEW dashboards.user_activities SECURITY INVOKER AS
SELECT
    year(cohort) AS cohort_year,
    month(cohort) AS cohort_month,
    user_id AS user_pseudo_id,
    date_trunc('month', day) AS first_date_of_active_month,
    max(day) AS date_of_last_activity,
    analytics_consent,
    geo_location
FROM retention.firebase.monthly_members
JOIN retention.firebase.user_ids USING (user_key)
CROSS JOIN UNNEST(return_days) AS returns (day)
GROUP BY cohort, user_id, date_trunc('month', day), analytics_consent, geo_location;

COMMENT ON VIEW dashboards.user_events IS 'The export, cut down to what retention needs';
COMMENT ON COLUMN dashboards.user_events.user_pseudo_id IS 'The user';
COMMENT ON COLUMN dashboards.user_events.event_date IS 'The day as exported: yyyyMMdd';
COMMENT ON COLUMN dashboards.user_events.is_event IS 'Always true';
COMMENT ON COLUMN dashboards.user_events.is_engagement IS 'True for user_engagement events';
COMMENT ON COLUMN dashboards.user_events.analytics_consent IS 'The analytic_type property on the event. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_events.geo_location IS 'geo.country on the event';

COMMENT ON VIEW dashboards.user_retention IS 'Monthly cohorts by consent and location. The rate is SUM(number_of_users) / SUM(max_number_of_users)';
COMMENT ON COLUMN dashboards.user_retention.cohort_year IS 'The year of the user''s first month';
COMMENT ON COLUMN dashboards.user_retention.cohort_month IS 'The user''s first month, from 1 to 12';
COMMENT ON COLUMN dashboards.user_retention.month_diff IS 'Months since the cohort''s month';
COMMENT ON COLUMN dashboards.user_retention.number_of_users IS 'Members who were active in that month';
COMMENT ON COLUMN dashboards.user_retention.max_number_of_users IS 'The cohort''s size';
COMMENT ON COLUMN dashboards.user_retention.analytics_consent IS 'The user''s first known value of the analytic_type property. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_retention.geo_location IS 'The user''s first known geo.country';
COMMENT ON COLUMN dashboards.user_retention.cohort IS 'The first day of the cohort''s month';
COMMENT ON COLUMN dashboards.user_retention.is_complete IS 'Whether that month is over in the data';

COMMENT ON VIEW dashboards.user_activities IS 'One row for each user and month with a user_engagement event';
COMMENT ON COLUMN dashboards.user_activities.cohort_year IS 'The year of the user''s first month';
COMMENT ON COLUMN dashboards.user_activities.cohort_month IS 'The user''s first month, from 1 to 12';
COMMENT ON COLUMN dashboards.user_activities.user_pseudo_id IS 'The user';
COMMENT ON COLUMN dashboards.user_activities.first_date_of_active_month IS 'The first day of the active month';
COMMENT ON COLUMN dashboards.user_activities.date_of_last_activity IS 'The user''s last active day in that month';
COMMENT ON COLUMN dashboards.user_activities.analytics_consent IS 'The user''s first known value of the analytic_type property. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_activities.geo_location IS 'The user''s first known geo.country';

-- The store of release 0.1.0 can hold days that the source has dropped.
SELECT fail('These views do not show the history in iceberg.dashboards.user_activity_store yet. Run upgrade/firebase.sql to move it into the new store')
FROM system.jdbc.tables
WHERE table_cat = 'iceberg' AND table_schem = 'dashboards'
HAVING bool_or(table_name = 'user_activity_store') AND NOT bool_or(table_name = 'user_store');
