-- The top predictors of the sample in plain SQL: the events of days 0 to 6, and a return on days 28 to 34
WITH events AS (
    SELECT user_id, event_name, date_diff('day', first_day, day) AS age
    FROM (SELECT user_id, event_name, date(dt) AS day, min(date(dt)) OVER (PARTITION BY user_id) AS first_day FROM app.compact_events)
    WHERE first_day + INTERVAL '34' DAY < DATE '2024-12-31'),
users AS (SELECT user_id, bool_or(age BETWEEN 28 AND 34) AS is_retained FROM events GROUP BY user_id),
counts AS (
    SELECT user_id, coalesce(event_name, '(any)') AS name, count(*) AS event_count
    FROM events
    WHERE age < 7
    GROUP BY GROUPING SETS ((user_id, event_name), (user_id))),
tables AS (
    SELECT name, threshold, n1, x1, n - n1 AS n2, x - x1 AS x2, n, x
    FROM (
        SELECT name, threshold, count(*) * 1e0 AS n1, count_if(is_retained) * 1e0 AS x1
        FROM counts JOIN users USING (user_id) JOIN (VALUES 1, 2, 3, 5, 10) AS thresholds (threshold) ON event_count >= threshold
        GROUP BY 1, 2)
    CROSS JOIN (SELECT count(*) AS n, count_if(is_retained) AS x FROM users))
SELECT
    name, threshold, n1, x1 / n1, x2 / n2, x1 / n1 - x2 / n2, p1 - p2 - z * error, p1 - p2 + z * error, x1 / n1 / (x2 / n2),
    (x1 * n2 - x2 * n1) / sqrt(n1 * n2 * x * (n - x)) AS correlation
FROM (
    SELECT *, sqrt(p1 * (1 - p1) / (n1 + 2) + p2 * (1 - p2) / (n2 + 2)) AS error, inverse_normal_cdf(0, 1, 0.975) AS z
    FROM (SELECT *, (x1 + 1) / (n1 + 2) AS p1, (x2 + 1) / (n2 + 2) AS p2 FROM tables WHERE n2 > 0))
ORDER BY correlation DESC
LIMIT 15
