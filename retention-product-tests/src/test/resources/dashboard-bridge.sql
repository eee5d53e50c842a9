-- The monthly revenue bridge in plain SQL. The first placeholder is a query of events, and the second is the first day that is not over.
SELECT
    substr(CAST(period AS varchar), 1, 7) AS month,
    sum(previous) AS opening,
    sum(if(NOT has_paid, level, 0)) AS new,
    sum(if(has_paid AND previous = 0, level, 0)) AS reactivated,
    sum(if(previous > 0 AND level > previous, level - previous, 0)) AS expansion,
    sum(if(level > 0 AND level < previous, level - previous, 0)) AS contraction,
    sum(if(level = 0, -previous, 0)) AS churned,
    sum(level) AS closing,
    CAST(sum(if(year_ago > 0, level, 0)) AS double) / nullif(sum(year_ago), 0) AS nrr,
    CAST(sum(least(level, year_ago)) AS double) / nullif(sum(year_ago), 0) AS grr
FROM (
    SELECT
        period, level,
        lag(level, 1, 0) OVER history AS previous,
        lag(level, 12, 0) OVER history AS year_ago,
        sum(level) OVER history > level AS has_paid
    FROM (
        SELECT user_id, period, greatest(coalesce(element_at(amounts, period), 0), 0) AS level
        FROM (
            SELECT user_id, map_agg(month, amount) AS amounts, min(month) AS first_month
            FROM (SELECT user_id, date_trunc('month', day) AS month, sum(amount) AS amount FROM (%1$s) GROUP BY 1, 2)
            GROUP BY user_id)
        CROSS JOIN UNNEST(sequence(first_month, %2$s, INTERVAL '1' MONTH)) AS months (period)
        WHERE date_add('month', 1, period) <= %2$s)
    WINDOW history AS (PARTITION BY user_id ORDER BY period))
GROUP BY period
