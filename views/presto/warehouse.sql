-- The ADS views of views/warehouse on PrestoDB. Run it in the catalog of dws.dws_member_add_day and dws.dws_member_start_day.

CREATE SCHEMA IF NOT EXISTS ads;

-- THE SETTINGS are in this view: the last day (30), and what a member is. For accounts, write uid for device_id, and 'first_time' for 'recurring'.
CREATE OR REPLACE VIEW ads.ads_member_retention_rate SECURITY INVOKER AS
WITH events AS (
    SELECT true AS is_add, device_id AS member, dt FROM dws.dws_member_add_day
    UNION ALL
    SELECT false, device_id, dt FROM dws.dws_member_start_day
),
activity AS (
    SELECT is_add, retention_activity(member, dt) AS activity FROM events GROUP BY is_add, retention_shard(member)
),
grid AS (
    SELECT retention_grid(
        ARRAY[if(is_add, activity), if(NOT is_add, activity)], ROW(CAST(NULL AS varchar)), 'day', 30,
        MAP(ARRAY['cohorts', 'whole_days_in'], ARRAY['recurring', current_timezone()])) AS cells
    FROM activity
)
SELECT
    CAST(cohort AS varchar) AS add_date,
    period_offset AS retention_day,
    retained AS retention_count,
    CAST(date_add('day', period_offset, cohort) AS varchar) AS dt,
    cohort_size AS new_mid_count,
    -- hundredths of a percent in whole numbers, so that it is rounded once, half up
    CAST((retained * 20000 + cohort_size) / (cohort_size * 2) * DECIMAL '0.01' AS decimal(10, 2)) AS retention_ratio
FROM grid
CROSS JOIN UNNEST(cells) AS cell
WHERE period_offset > 0 AND is_complete;

CREATE OR REPLACE VIEW ads.ads_member_retention_count SECURITY INVOKER AS
SELECT add_date, retention_day, retention_count, dt
FROM ads.ads_member_retention_rate;
