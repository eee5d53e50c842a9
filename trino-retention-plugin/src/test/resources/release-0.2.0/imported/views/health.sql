SELECT
    CAST(c0 AS date) AS "day",
    CAST(c1 AS bigint) AS "events",
    CAST(c2 AS bigint) AS "skipped_events",
    CAST(c3 AS boolean) AS "is_expired"
FROM (VALUES
    (DATE '2024-02-28', NULL, 0, true),
    (DATE '2024-02-29', NULL, 0, true),
    (DATE '2024-03-01', NULL, 0, true),
    (DATE '2024-03-02', 1, 0, false)
) AS t (c0, c1, c2, c3)
