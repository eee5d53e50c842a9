SELECT
    CAST(c0 AS bigint) AS "user_id",
    CAST(c1 AS timestamp(6)) AS "event_time"
FROM (VALUES
    (1, TIMESTAMP '2024-03-01 09:00'),
    (1, TIMESTAMP '2024-03-01 20:00'),
    (2, TIMESTAMP '2024-03-01 10:00'),
    (2, TIMESTAMP '2024-03-03 10:00'),
    (3, TIMESTAMP '2024-03-04 01:00'),
    (4, NULL),
    (NULL, TIMESTAMP '2024-03-04 01:00')
) AS t (c0, c1)
