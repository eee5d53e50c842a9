-- Synthetic subscriptions of the 36 months before this one, and their declaration. Hashes replace random numbers.
-- A subscription source always reaches the last month that has ended, so the dates are relative to the current month.

CREATE SCHEMA IF NOT EXISTS app;

CREATE TABLE IF NOT EXISTS app.subscriptions WITH (format = 'PARQUET') AS
WITH draws AS (
    SELECT n, transform(sequence(1, 6), k -> (crc32(md5(to_big_endian_64(n * 10 + k))) + 0.5e0) / 4294967296e0) AS draw
    FROM UNNEST(sequence(1, 6000)) AS numbers (n)
),
customers AS (
    SELECT
        n, draw,
        CAST(floor(36 * power(draw[1], 0.75)) AS integer) - 36 AS first_month,
        if(draw[2] < 0.15, 12, 1) AS term_months,
        1 + n % 2 AS tier,
        -- The share that stays longer than t months is 14 / (14 + t)
        least(14 / draw[3] - 14, 600) AS lifetime
    FROM draws
),
contracts AS (
    SELECT
        *,
        first_month + term_months * CAST(ceiling(lifetime / term_months) AS integer) AS end_month,
        first_month + if(term_months = 12, 12, 2 + n % 11) AS change_month,
        CASE WHEN draw[4] < 0.3 THEN tier + 1 WHEN draw[4] > 0.8 THEN 1 ELSE tier END AS next_tier,
        2 + n % 5 AS pause_months
    FROM customers
),
spans AS (
    SELECT n, term_months, tier, first_month, if(next_tier = tier, end_month, least(change_month, end_month)) AS end_month
    FROM contracts
    UNION ALL
    -- upgrades and downgrades
    SELECT n, term_months, next_tier, change_month, end_month
    FROM contracts
    WHERE next_tier <> tier AND change_month < end_month
    UNION ALL
    -- comebacks
    SELECT n, 1, tier, end_month + pause_months, end_month + pause_months + CAST(ceiling(24 * draw[6]) AS integer)
    FROM contracts
    WHERE draw[5] < 0.15
)
SELECT
    'customer-' || CAST(n AS varchar) AS user_id,
    CAST(if(term_months = 12, 'annual', 'monthly') AS varchar) AS plan,
    date_add('day', n % 28, date_add('month', first_month, date_trunc('month', current_date))) AS start_date,
    if(end_month < 0, date_add('day', n % 28, date_add('month', end_month, date_trunc('month', current_date)))) AS end_date,
    CAST(if(term_months = 12, ARRAY[24, 65, 165], ARRAY[29, 79, 199])[tier] AS decimal(10, 2)) AS monthly_price
FROM spans
WHERE first_month < 0;

CREATE SCHEMA IF NOT EXISTS retention.billing WITH (
    source = 'hive.app.subscriptions', event_time = 'start_date', end_time = 'end_date', amount = 'monthly_price', segments = ARRAY['plan']);
