-- The expected results of the manual's examples, in plain SQL over the sample, which ends on 2024-12-31.

-- monthly
SELECT cohort, n, count_if(contains(months, date_add('month', n, cohort)))
FROM (SELECT min(date(dt)) AS first_day, date_trunc('month', min(date(dt))) AS cohort, array_agg(date(dt)) AS days, array_agg(date_trunc('month', date(dt))) AS months FROM app.events GROUP BY user_id), UNNEST(sequence(0, 2)) t (n)
WHERE month(cohort) + n <= 12 GROUP BY 1, 2;

-- curve
SELECT n, count_if(contains(months, date_add('month', n, cohort))) * 1e0 / count(*)
FROM (SELECT min(date(dt)) AS first_day, date_trunc('month', min(date(dt))) AS cohort, array_agg(date(dt)) AS days, array_agg(date_trunc('month', date(dt))) AS months FROM app.events GROUP BY user_id), UNNEST(sequence(0, 3)) t (n)
WHERE month(cohort) + n < 12 GROUP BY 1;

-- weeks of sign-ups
SELECT date_trunc('week', first_day),
    count_if(contains(days, date_add('day', 1, first_day)) AND first_day < DATE '2024-12-31' - INTERVAL '1' DAY) * 1e0 / nullif(count_if(first_day < DATE '2024-12-31' - INTERVAL '1' DAY), 0),
    count_if(contains(days, date_add('day', 7, first_day)) AND first_day < DATE '2024-12-31' - INTERVAL '7' DAY) * 1e0 / nullif(count_if(first_day < DATE '2024-12-31' - INTERVAL '7' DAY), 0),
    count_if(contains(days, date_add('day', 30, first_day)) AND first_day < DATE '2024-12-31' - INTERVAL '30' DAY) * 1e0 / nullif(count_if(first_day < DATE '2024-12-31' - INTERVAL '30' DAY), 0)
FROM (SELECT min(date(dt)) AS first_day, date_trunc('month', min(date(dt))) AS cohort, array_agg(date(dt)) AS days, array_agg(date_trunc('month', date(dt))) AS months FROM app.events GROUP BY user_id) GROUP BY 1;

-- sign-up to purchase
WITH starts AS (SELECT user_id, min(date(dt)) AS day FROM app.events WHERE event_name = 'sign_up' GROUP BY 1)
SELECT date_trunc('month', day), count(DISTINCT user_id), count(DISTINCT if(event_name = 'purchase' AND date(dt) >= day AND month(date(dt)) <= month(day) + 2, user_id))
FROM starts JOIN app.events USING (user_id) WHERE month(day) < 10 GROUP BY 1;

-- board
SELECT cohort, CAST(sum(if(age = 6, amount)) AS double) / sum(if(age = 0, amount)), sum(if(age <= 6, amount)) * 1e0 / count(DISTINCT user_id)
FROM (SELECT *, month(event_time) - month(cohort) AS age FROM (SELECT *, date_trunc('month', min(date(dt)) OVER (PARTITION BY user_id)) AS cohort FROM app.events))
WHERE month(cohort) < 6 GROUP BY 1;

-- quick ratio
SELECT m, count_if(now AND NOT before) * 1e0 / nullif(count_if(before AND NOT now), 0)
FROM (SELECT m, contains(months, m) AS now, contains(months, m - INTERVAL '1' MONTH) AS before
      FROM (SELECT min(date(dt)) AS first_day, date_trunc('month', min(date(dt))) AS cohort, array_agg(date(dt)) AS days, array_agg(date_trunc('month', date(dt))) AS months FROM app.events GROUP BY user_id), UNNEST(sequence(DATE '2024-01-01', DATE '2024-11-01', INTERVAL '1' MONTH)) t (m))
GROUP BY 1;

-- stickiness
SELECT count(DISTINCT if(dt = '2024-12-30', user_id)) * 1e0 / count(DISTINCT user_id) FROM app.events WHERE dt BETWEEN '2024-12-03' AND '2024-12-30';

-- power users
SELECT days, count(*) FROM (SELECT count(DISTINCT dt) AS days FROM app.events WHERE dt >= '2024-12-04' GROUP BY user_id) GROUP BY 1;

-- one cell
SELECT user_id FROM app.events GROUP BY 1 HAVING min(dt) LIKE '2024-03%' AND bool_or(dt LIKE '2024-05%');

-- test
SELECT platform, avg(back), 1.96 * stddev_pop(back) / sqrt(count(*))
FROM (SELECT platform, if(contains(array_agg(date(dt)), min(if(event_name = 'search', date(dt))) + INTERVAL '7' DAY), 1e0, 0) AS back
      FROM app.events GROUP BY user_id, platform HAVING min(if(event_name = 'search', dt)) <= '2024-12-23')
GROUP BY 1;

-- invited twice
SELECT invites >= 2, avg(if(is_back, 1e0, 0))
FROM (SELECT count_if(event_name = 'invite' AND date(dt) < first_day + INTERVAL '7' DAY) AS invites,
          bool_or(date_trunc('week', date(dt)) = date_trunc('week', first_day) + INTERVAL '28' DAY) AS is_back
      FROM (SELECT *, min(date(dt)) OVER (PARTITION BY user_id) AS first_day FROM app.events) WHERE first_day < DATE '2024-12-02' GROUP BY user_id)
GROUP BY 1;

-- cart to purchase
WITH starts AS (SELECT user_id, min(date(dt)) AS day FROM app.events WHERE event_name = 'add_to_cart' GROUP BY 1 HAVING min(dt) BETWEEN '2024-03-04' AND '2024-03-10')
SELECT n, count(DISTINCT user_id), count(DISTINCT if(event_name = 'purchase' AND date(dt) >= day AND date_diff('day', DATE '2024-03-04', date(dt)) / 7 = n, user_id))
FROM starts JOIN app.events USING (user_id), UNNEST(sequence(0, 3)) t (n) GROUP BY 1;

-- users table
SELECT time_zone, count(*), count_if(back) FROM (SELECT time_zone, bool_or(dt LIKE '2024-04%') AS back FROM app.events GROUP BY user_id, 1 HAVING min(dt) LIKE '2024-03%') GROUP BY 1;

-- accounts
SELECT unit, count(*), count_if(back)
FROM (SELECT unit, bool_or(dt LIKE '2024-04%') AS back FROM app.events, UNNEST(ARRAY['accounts', 'users'], ARRAY[account_id, user_id]) t (unit, id) GROUP BY id, 1 HAVING min(dt) LIKE '2024-03%')
GROUP BY 1;

-- bought again
SELECT count_if(orders >= 2), count(*)
FROM (SELECT min_by(orders, dt) AS orders FROM (SELECT user_id, dt, count(*) AS orders FROM app.events WHERE event_name = 'purchase' GROUP BY 1, 2) GROUP BY user_id HAVING min(dt) < '2024-12-31');

-- survival
SELECT n, ARRAY[a, a * b, a * b * c][n]
FROM (SELECT avg(if(one, 1e0, 0)) FILTER (WHERE m < 11) AS a, avg(if(two, 1e0, 0)) FILTER (WHERE one AND m < 10) AS b, avg(if(three, 1e0, 0)) FILTER (WHERE one AND two AND m < 9) AS c
      FROM (SELECT month(cohort) AS m, contains(months, date_add('month', 1, cohort)) AS one, contains(months, date_add('month', 2, cohort)) AS two, contains(months, date_add('month', 3, cohort)) AS three
            FROM (SELECT min(date(dt)) AS first_day, date_trunc('month', min(date(dt))) AS cohort, array_agg(date(dt)) AS days, array_agg(date_trunc('month', date(dt))) AS months FROM app.events GROUP BY user_id))), UNNEST(sequence(1, 3)) t (n);

-- features
SELECT event_name, count(*), count_if(back) FROM (SELECT event_name, bool_or(dt LIKE '2024-02%') AS back FROM app.events GROUP BY user_id, 1 HAVING min(dt) < '2024-02') GROUP BY 1;

-- own zone
SELECT date_trunc('month', first_day), count(*) FROM (SELECT min(date(at_timezone(with_timezone(event_time, 'UTC'), time_zone))) AS first_day FROM app.events GROUP BY user_id) GROUP BY 1;

-- trailing revenue retention
WITH levels AS (
    SELECT user_id, m, sum(monthly_price) AS level
    FROM app.subscriptions, UNNEST(transform(sequence(-36, -1), n -> date_add('month', n, date_trunc('month', current_date)))) t (m)
    WHERE start_date <= last_day_of_month(m) AND (end_date IS NULL OR end_date > last_day_of_month(m)) GROUP BY 1, 2)
SELECT date_add('year', 1, earlier.m), sum(coalesce(later.level, 0) * 1e0) / sum(earlier.level), sum(least(coalesce(later.level, 0), earlier.level) * 1e0) / sum(earlier.level)
FROM levels earlier LEFT JOIN levels later ON later.user_id = earlier.user_id AND later.m = date_add('year', 1, earlier.m)
WHERE date_add('year', 1, earlier.m) < date_trunc('month', current_date) GROUP BY 1;

-- revenue quick ratio
WITH levels AS (
    SELECT user_id, m, sum(monthly_price) AS level
    FROM app.subscriptions, UNNEST(transform(sequence(-36, -1), n -> date_add('month', n, date_trunc('month', current_date)))) t (m)
    WHERE start_date <= last_day_of_month(m) AND (end_date IS NULL OR end_date > last_day_of_month(m)) GROUP BY 1, 2)
SELECT m, sum(greatest(change, 0) * 1e0) / nullif(sum(greatest(-change, 0)), 0)
FROM (SELECT m, sum(level) AS change FROM (TABLE levels UNION ALL SELECT user_id, date_add('month', 1, m), -level FROM levels) GROUP BY user_id, m)
WHERE m < date_trunc('month', current_date) GROUP BY 1;

-- payback
WITH levels AS (
    SELECT user_id, m, sum(monthly_price) AS level
    FROM app.subscriptions, UNNEST(transform(sequence(-36, -1), n -> date_add('month', n, date_trunc('month', current_date)))) t (m)
    WHERE start_date <= last_day_of_month(m) AND (end_date IS NULL OR end_date > last_day_of_month(m)) GROUP BY 1, 2),
customers AS (SELECT user_id, date_trunc('month', min(start_date)) AS cohort, min_by(plan, start_date) AS plan FROM app.subscriptions GROUP BY 1)
SELECT cohort, plan, min(if(paid * 0.8 >= size * if(plan = 'annual', 450, 300), months))
FROM (SELECT cohort, plan, months, sum(level) AS paid, count(DISTINCT user_id) AS size
      FROM customers JOIN levels USING (user_id), UNNEST(sequence(1, 25)) t (months) WHERE date_diff('month', cohort, m) < months GROUP BY 1, 2, 3)
GROUP BY 1, 2;
