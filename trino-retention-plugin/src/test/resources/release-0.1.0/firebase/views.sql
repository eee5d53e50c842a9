-- Monthly retention from the Firebase (Google Analytics 4) export in analytics.events.
-- Run it in the catalog of that table: trino --catalog hive -f views/firebase/views.sql
-- It can be run again safely. In stored mode, run stored.sql again after it.

-- Stop before anything is changed if a table has the name of one of these views.
SELECT fail('The table ' || table_schema || '.' || table_name || ' has the name of a view in this script, and is never dropped. Rename it with ALTER TABLE ... RENAME TO, and run the script again')
FROM information_schema.tables
WHERE table_type = 'BASE TABLE' AND (
    (table_schema = 'dashboards' AND table_name IN ('user_retention_settings', 'user_events', 'user_activity_values', 'user_months', 'user_retention', 'user_activities')));

CREATE SCHEMA IF NOT EXISTS dashboards;

-- The one setting. With true, a user's cohort and labels come from events of any kind, and not only from user_engagement.
CREATE OR REPLACE VIEW dashboards.user_retention_settings SECURITY INVOKER AS
SELECT false AS any_event_starts;

CREATE OR REPLACE VIEW dashboards.user_events SECURITY INVOKER AS
SELECT
    user_pseudo_id,
    event_date,
    CAST(date_parse(event_date, '%Y%m%d') AS date) AS event_day,
    coalesce(event_name = 'user_engagement', false) AS is_engagement,
    -- the casts are for exports in which these fields are typed as integers
    array_min(filter(
        transform(user_properties, property -> if(CAST(property.key AS varchar) = 'analytic_type', CAST(property.value.string_value AS varchar))),
        label -> label NOT IN ('', '(not set)'))) AS analytics_consent,
    CAST(nullif(nullif(geo.country, ''), '(not set)') AS varchar) AS geo_location
FROM analytics.events
-- a day from the future must not count as the newest data
WHERE user_pseudo_id <> '' AND event_date <> '' AND event_date <= date_format(current_timestamp AT TIME ZONE '+14:00', '%Y%m%d');

-- stored.sql replaces the next two views with ones over Iceberg tables.
-- Few shards, because each is split again by the labels. 32 hold about 8 million users with the same labels.
CREATE OR REPLACE VIEW dashboards.user_activity_values SECURITY INVOKER AS
SELECT
    retention_shard(user_pseudo_id, 32) AS shard, is_engagement, analytics_consent, geo_location,
    max(event_day) AS newest_date, retention_activity(user_pseudo_id, event_day) AS activity
FROM dashboards.user_events
GROUP BY 1, 2, 3, 4;

CREATE OR REPLACE VIEW dashboards.user_months SECURITY INVOKER AS
SELECT
    user_pseudo_id, date_trunc('month', event_day) AS event_month, is_engagement,
    max(event_day) AS last_date, min(analytics_consent) AS analytics_consent, min(geo_location) AS geo_location
FROM dashboards.user_events
GROUP BY 1, 2, 3;

CREATE OR REPLACE VIEW dashboards.user_retention SECURITY INVOKER AS
WITH source AS (
    SELECT
        if(is_engagement OR any_event_starts, activity) AS start_activity,
        if(is_engagement, activity) AS return_activity,
        analytics_consent,
        geo_location,
        -- the same in every row: as a segment it reaches the filter below without a second scan
        max(newest_date) OVER () AS newest_date
    FROM dashboards.user_activity_values
    CROSS JOIN dashboards.user_retention_settings
)
SELECT
    year(cohort) AS cohort_year,
    month(cohort) AS cohort_month,
    period_offset AS month_diff,
    retained AS number_of_users,
    cohort_size AS max_number_of_users,
    analytics_consent,
    geo_location,
    cohort,
    is_complete AND date_add('month', period_offset + 1, cohort) <= newest_date AS is_complete
-- The far as_of zero-fills up to today, and the filter cuts that at the newest event of any kind.
FROM TABLE(retention.system.retention(
    source => TABLE(source), granularity => 'month', max_offset => 10000, as_of => DATE '9999-12-31',
    segment_by => DESCRIPTOR(analytics_consent, geo_location, newest_date), segment_value => 'min'))
WHERE date_add('month', period_offset, cohort) <= newest_date;

CREATE OR REPLACE VIEW dashboards.user_activities SECURITY INVOKER AS
WITH months AS (
    SELECT
        user_pseudo_id,
        event_month,
        max(if(is_engagement, last_date)) AS last_engagement,
        min(event_month) OVER whole_user AS cohort,
        min(min(analytics_consent)) OVER whole_user AS analytics_consent,
        min(min(geo_location)) OVER whole_user AS geo_location
    FROM dashboards.user_months
    CROSS JOIN dashboards.user_retention_settings
    WHERE is_engagement OR any_event_starts
    GROUP BY user_pseudo_id, event_month
    WINDOW whole_user AS (PARTITION BY user_pseudo_id)
)
SELECT
    year(cohort) AS cohort_year,
    month(cohort) AS cohort_month,
    user_pseudo_id,
    event_month AS first_date_of_active_month,
    last_engagement AS date_of_last_activity,
    analytics_consent,
    geo_location
FROM months
WHERE last_engagement IS NOT NULL;

COMMENT ON VIEW dashboards.user_retention_settings IS 'The setting of the user retention views';
COMMENT ON COLUMN dashboards.user_retention_settings.any_event_starts IS 'Whether an event of any kind, and not only user_engagement, puts a user in a cohort';

COMMENT ON VIEW dashboards.user_events IS 'The export, cut down to what retention needs';
COMMENT ON COLUMN dashboards.user_events.user_pseudo_id IS 'The user';
COMMENT ON COLUMN dashboards.user_events.event_date IS 'The day as exported: yyyyMMdd';
COMMENT ON COLUMN dashboards.user_events.event_day IS 'The same day as a date';
COMMENT ON COLUMN dashboards.user_events.is_engagement IS 'True for user_engagement events';
COMMENT ON COLUMN dashboards.user_events.analytics_consent IS 'The analytic_type property on the event. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_events.geo_location IS 'geo.country on the event';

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

COMMENT ON VIEW dashboards.user_retention IS 'Monthly cohorts by consent and location. The rate is SUM(number_of_users) / SUM(max_number_of_users)';
COMMENT ON COLUMN dashboards.user_retention.cohort_year IS 'The year of the user''s first month';
COMMENT ON COLUMN dashboards.user_retention.cohort_month IS 'The user''s first month, from 1 to 12';
COMMENT ON COLUMN dashboards.user_retention.month_diff IS 'Months since the cohort''s month';
COMMENT ON COLUMN dashboards.user_retention.number_of_users IS 'Members who were active in that month';
COMMENT ON COLUMN dashboards.user_retention.max_number_of_users IS 'The cohort''s size';
COMMENT ON COLUMN dashboards.user_retention.analytics_consent IS 'The user''s smallest value of the analytic_type property. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_retention.geo_location IS 'The user''s smallest geo.country';
COMMENT ON COLUMN dashboards.user_retention.cohort IS 'The first day of the cohort''s month';
COMMENT ON COLUMN dashboards.user_retention.is_complete IS 'Whether that month is over in the data';

COMMENT ON VIEW dashboards.user_activities IS 'One row for each user and month with a user_engagement event';
COMMENT ON COLUMN dashboards.user_activities.cohort_year IS 'The year of the user''s first month';
COMMENT ON COLUMN dashboards.user_activities.cohort_month IS 'The user''s first month, from 1 to 12';
COMMENT ON COLUMN dashboards.user_activities.user_pseudo_id IS 'The user';
COMMENT ON COLUMN dashboards.user_activities.first_date_of_active_month IS 'The first day of the active month';
COMMENT ON COLUMN dashboards.user_activities.date_of_last_activity IS 'The user''s last active day in that month';
COMMENT ON COLUMN dashboards.user_activities.analytics_consent IS 'The user''s smallest value of the analytic_type property. A reporting label, and not the user''s current consent';
COMMENT ON COLUMN dashboards.user_activities.geo_location IS 'The user''s smallest geo.country';
