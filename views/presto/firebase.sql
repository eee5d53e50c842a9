-- The view user_retention of views/firebase on PrestoDB. Run it in the catalog of analytics.events.

CREATE SCHEMA IF NOT EXISTS dashboards;

CREATE OR REPLACE VIEW dashboards.user_retention SECURITY INVOKER AS
WITH events AS (
    SELECT
        user_pseudo_id,
        event_date,
        reduce(user_properties, CAST(NULL AS varchar), (smallest, p) -> if(CAST(p.key AS varchar) = 'analytic_type' AND CAST(p.value.string_value AS varchar) NOT IN ('', '(not set)') AND coalesce(CAST(p.value.string_value AS varchar) < smallest, true), CAST(p.value.string_value AS varchar), smallest), smallest -> smallest) AS consent,
        CAST(nullif(nullif(geo.country, ''), '(not set)') AS varchar) AS country
    FROM analytics.events
    WHERE event_name = 'user_engagement'
),
activity AS (
    SELECT consent, country, retention_activity(user_pseudo_id, event_date) AS activity
    FROM events
    GROUP BY consent, country, retention_shard(user_pseudo_id, 16)
),
grid AS (
    SELECT retention_grid(
        ARRAY[activity, activity], CAST(ROW(consent, country) AS row(consent varchar, country varchar)), 'month', 10000,
        MAP(ARRAY['segment_value'], ARRAY['first_known'])) AS cells
    FROM activity
)
SELECT
    year(cohort) AS cohort_year,
    month(cohort) AS cohort_month,
    period_offset AS month_diff,
    retained AS number_of_users,
    cohort_size AS max_number_of_users,
    segment.consent AS analytics_consent,
    segment.country AS geo_location,
    cohort,
    is_complete
FROM grid
CROSS JOIN UNNEST(cells) AS cell;
