-- A year of a made-up app, in SQL because the image holds no generator. Hashes stand in for random numbers.

CREATE SCHEMA IF NOT EXISTS app;

CREATE TABLE IF NOT EXISTS app.events WITH (format = 'PARQUET') AS
WITH users AS (
    SELECT lower(to_hex(md5(to_big_endian_64(n)))) AS user_id, n * 366 / 10001 AS arrival, n % 10 AS loyalty, n % 7 AS place
    FROM UNNEST(sequence(1, 10000)) AS numbers (n)
),
visits AS (
    SELECT *, date_add('day', day, DATE '2024-01-01') AS visit_date, crc32(md5(to_utf8(user_id || CAST(day AS varchar)))) AS draw
    FROM users
    CROSS JOIN UNNEST(sequence(arrival, 365)) AS days (day)
)
SELECT
    user_id,
    date_add('second', draw % 86400, CAST(visit_date AS timestamp(3))) AS event_time,
    CAST(CASE WHEN day = arrival AND draw % 8 > 0 THEN 'sign_up' WHEN day > arrival AND draw % 160 = 0 THEN 'refund'
        WHEN draw % 8 = 0 THEN 'purchase' WHEN day - arrival < 7 AND loyalty > 6 AND draw % 5 < 3 THEN 'invite'
        ELSE ARRAY['browse', 'browse', 'browse', 'view_item', 'view_item', 'search', 'add_to_cart', 'open_notification', 'comment', 'rate', 'edit_profile'][draw % 11 + 1]
        END AS varchar) AS event_name,
    CAST(if(draw % 8 = 0, ARRAY[4.99, 9.99, 19.99][draw % 3 + 1], 0) * if(day > arrival AND draw % 160 = 0, -1, 1) AS decimal(10, 2)) AS amount,
    CAST(ARRAY['United States', 'United States', 'India', 'India', 'Brazil', 'Germany', 'Japan'][place + 1] AS varchar) AS country,
    CAST(if(user_id < '6', 'ios', 'android') AS varchar) AS platform,
    'account-' || substr(user_id, -3) AS account_id,
    CAST(visit_date AS varchar) AS dt
FROM visits
WHERE day = arrival OR draw / 4294967296e0 < power(loyalty / 9e0, 3) / power(day - arrival, 0.6);
