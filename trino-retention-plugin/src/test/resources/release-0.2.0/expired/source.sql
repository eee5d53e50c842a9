SELECT
    CAST(c0 AS varchar) AS "user_id",
    CAST(c1 AS timestamp(6)) AS "event_time",
    CAST(c2 AS boolean) AS "is_start",
    CAST(c3 AS boolean) AS "is_return",
    CAST(c4 AS varchar) AS "country",
    CAST(c5 AS integer) AS "plan tier",
    CAST(c6 AS decimal(10,2)) AS "price",
    CAST(c7 AS varchar) AS "dt"
FROM (VALUES
    ('None', TIMESTAMP '2024-03-03 12:00', true, true, 'US', 1, 9.00, '2024-03-03'),
    ('a', TIMESTAMP '2024-03-01 08:00', true, false, 'DE', 2, NULL, '2024-03-04'),
    ('b', TIMESTAMP '2024-03-02 09:00', true, true, 'DE', 1, 7.00, '2024-03-02'),
    ('b', TIMESTAMP '2024-03-02 23:00', false, true, 'DE', 1, 2.00, '2024-03-04'),
    ('c', TIMESTAMP '2024-03-02 09:00', true, true, 'US', 2, 11.00, '2024-03-02'),
    ('c', TIMESTAMP '2024-03-03 09:00', false, true, 'US', 2, -11.00, '2024-03-03'),
    ('d', TIMESTAMP '2024-03-03 12:00', true, true, 'US', 1, 40.00, '2024-03-03'),
    ('d', TIMESTAMP '2024-03-04 12:00', false, true, 'US', 1, 40.00, '2024-03-04'),
    ('e', TIMESTAMP '2024-03-06 12:00', false, true, 'DE', 1, 8.00, '2024-03-06'),
    ('f', TIMESTAMP '2024-03-06 13:00', true, true, 'US', 2, 6.00, NULL)
) AS t (c0, c1, c2, c3, c4, c5, c6, c7)
