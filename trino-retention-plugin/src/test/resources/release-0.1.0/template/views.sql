-- Daily, weekly and monthly retention of any events table.
-- Edit the SELECT of cohorts.events, then run it in that table's catalog: trino --catalog hive -f views/template/views.sql
-- It can be run again safely. In stored mode, run stored.sql again after it.

-- Stop before anything is changed if a table has the name of one of these views.
SELECT fail('The table ' || table_schema || '.' || table_name || ' has the name of a view in this script, and is never dropped. Rename it with ALTER TABLE ... RENAME TO, and run the script again')
FROM information_schema.tables
WHERE table_type = 'BASE TABLE' AND (
    (table_schema = 'cohorts' AND table_name IN ('events', 'activity', 'daily', 'weekly', 'monthly', 'curve')));

CREATE SCHEMA IF NOT EXISTS cohorts;

-- EDIT THIS SELECT, and keep its four names. Do not filter it by date: that would make old users look new.
-- Take event_date from the partition column, so that a load reads only the days it is given.
CREATE OR REPLACE VIEW cohorts.events SECURITY INVOKER AS
SELECT
    user_id,
    CAST(dt AS date) AS event_date,
    true AS is_start,  -- or: event_name = 'sign_up'
    true AS is_return  -- or: event_name = 'purchase'
FROM app.events;

-- stored.sql replaces this view with one over an Iceberg table.
CREATE OR REPLACE VIEW cohorts.activity SECURITY INVOKER AS
SELECT retention_shard(user_id) AS shard, is_start, is_return, retention_activity(user_id, event_date) AS activity
FROM cohorts.events
WHERE is_start OR is_return
GROUP BY 1, 2, 3;

CREATE OR REPLACE VIEW cohorts.daily SECURITY INVOKER AS
SELECT *
FROM TABLE(retention.system.retention(
    TABLE(SELECT if(is_start, activity) AS start_activity, if(is_return, activity) AS return_activity FROM cohorts.activity),
    'day', 30));

CREATE OR REPLACE VIEW cohorts.weekly SECURITY INVOKER AS
SELECT *
FROM TABLE(retention.system.retention(
    TABLE(SELECT if(is_start, activity) AS start_activity, if(is_return, activity) AS return_activity FROM cohorts.activity),
    'week', 26));

CREATE OR REPLACE VIEW cohorts.monthly SECURITY INVOKER AS
SELECT *
FROM TABLE(retention.system.retention(
    TABLE(SELECT if(is_start, activity) AS start_activity, if(is_return, activity) AS return_activity FROM cohorts.activity),
    'month', 24));

-- A ratio of sums, over the cells that are complete: unfinished ones would pull the curve down.
CREATE OR REPLACE VIEW cohorts.curve SECURITY INVOKER AS
SELECT
    granularity, period_offset, sum(cohort_size) AS cohort_size, sum(retained) AS retained,
    sum(retained) * 1e0 / sum(cohort_size) AS retention_rate
FROM (
    SELECT VARCHAR 'day' AS granularity, * FROM cohorts.daily
    UNION ALL
    SELECT 'week', * FROM cohorts.weekly
    UNION ALL
    SELECT 'month', * FROM cohorts.monthly
)
WHERE is_complete
GROUP BY granularity, period_offset;

COMMENT ON VIEW cohorts.events IS 'The events that retention is counted from';
COMMENT ON COLUMN cohorts.events.user_id IS 'The user';
COMMENT ON COLUMN cohorts.events.event_date IS 'The day of the event';
COMMENT ON COLUMN cohorts.events.is_start IS 'Whether the event can put a user in a cohort';
COMMENT ON COLUMN cohorts.events.is_return IS 'Whether the event counts as coming back';

COMMENT ON VIEW cohorts.activity IS 'Who was active on which days, in the form that retention() reads';
COMMENT ON COLUMN cohorts.activity.shard IS 'retention_shard of the users in this row';
COMMENT ON COLUMN cohorts.activity.is_start IS 'Whether the event can put a user in a cohort';
COMMENT ON COLUMN cohorts.activity.is_return IS 'Whether the event counts as coming back';
COMMENT ON COLUMN cohorts.activity.activity IS 'An activity value';

COMMENT ON VIEW cohorts.daily IS 'Of the users who arrived in each day, how many came back N days later';
COMMENT ON COLUMN cohorts.daily.cohort IS 'The day on which the users arrived';
COMMENT ON COLUMN cohorts.daily.period_offset IS 'Days since the cohort''s';
COMMENT ON COLUMN cohorts.daily.cohort_size IS 'Users in the cohort';
COMMENT ON COLUMN cohorts.daily.retained IS 'Those of them who came back in that day';
COMMENT ON COLUMN cohorts.daily.retention_rate IS 'retained / cohort_size, from 0 to 1';
COMMENT ON COLUMN cohorts.daily.is_complete IS 'Whether that day is over';

COMMENT ON VIEW cohorts.weekly IS 'Of the users who arrived in each week, how many came back N weeks later';
COMMENT ON COLUMN cohorts.weekly.cohort IS 'The first day of the week in which the users arrived';
COMMENT ON COLUMN cohorts.weekly.period_offset IS 'Weeks since the cohort''s';
COMMENT ON COLUMN cohorts.weekly.cohort_size IS 'Users in the cohort';
COMMENT ON COLUMN cohorts.weekly.retained IS 'Those of them who came back in that week';
COMMENT ON COLUMN cohorts.weekly.retention_rate IS 'retained / cohort_size, from 0 to 1';
COMMENT ON COLUMN cohorts.weekly.is_complete IS 'Whether that week is over';

COMMENT ON VIEW cohorts.monthly IS 'Of the users who arrived in each month, how many came back N months later';
COMMENT ON COLUMN cohorts.monthly.cohort IS 'The first day of the month in which the users arrived';
COMMENT ON COLUMN cohorts.monthly.period_offset IS 'Months since the cohort''s';
COMMENT ON COLUMN cohorts.monthly.cohort_size IS 'Users in the cohort';
COMMENT ON COLUMN cohorts.monthly.retained IS 'Those of them who came back in that month';
COMMENT ON COLUMN cohorts.monthly.retention_rate IS 'retained / cohort_size, from 0 to 1';
COMMENT ON COLUMN cohorts.monthly.is_complete IS 'Whether that month is over';

COMMENT ON VIEW cohorts.curve IS 'Retention of all cohorts together, over complete periods';
COMMENT ON COLUMN cohorts.curve.granularity IS 'day, week or month';
COMMENT ON COLUMN cohorts.curve.period_offset IS 'Periods since arriving';
COMMENT ON COLUMN cohorts.curve.cohort_size IS 'Users for whom that period is over';
COMMENT ON COLUMN cohorts.curve.retained IS 'Those of them who came back in it';
COMMENT ON COLUMN cohorts.curve.retention_rate IS 'retained / cohort_size, from 0 to 1';
