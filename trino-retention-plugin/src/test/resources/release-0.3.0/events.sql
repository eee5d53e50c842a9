SELECT
    CAST(user_id AS varchar) AS user_id, CAST(event_time AS timestamp(6)) AS event_time, CAST(event_name AS varchar) AS event_name,
    CAST(country AS varchar) AS country, CAST(amount AS decimal(10, 2)) AS amount, CAST(dt AS date) AS dt
FROM (VALUES
    ('a', '2024-03-01 09:00:00', 'sign_up', 'DE', NULL, '2024-03-01'),
    ('a', '2024-03-01 08:00:00', 'sign_up', 'FR', NULL, '2024-03-01'),
    ('a', '2024-03-02 10:00:00', 'pay', 'DE', 19.99, '2024-03-02'),
    ('a', '2024-03-02 11:00:00', 'pay', 'DE', -5.00, '2024-03-04'),
    ('a', '2024-03-30 11:00:00', 'open', 'DE', NULL, '2024-03-30'),
    ('b', '2024-03-02 23:59:59', 'sign_up', NULL, NULL, '2024-03-02'),
    ('b', '2024-03-03 00:00:00', 'open', 'US', NULL, '2024-03-03'),
    ('b', '2024-03-03 00:00:00', 'open', 'US', NULL, '2024-03-03'),
    ('b', '2024-03-09 12:00:00', 'pay', 'US', 100.00, '2024-03-09'),
    ('用户', '2024-03-03 12:00:00', NULL, 'CN', NULL, '2024-03-03'),
    ('用户', '2024-04-08 12:00:00', 'open', 'CN', NULL, '2024-04-08'),
    (NULL, '2024-03-03 12:00:00', 'open', 'US', NULL, '2024-03-03'),
    ('c', '2024-03-04 12:00:00', 'sign_up', 'US', NULL, NULL)) AS t (user_id, event_time, event_name, country, amount, dt)
