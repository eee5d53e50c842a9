SELECT
    CAST(c0 AS uuid) AS "user_key",
    CAST(c1 AS date) AS "start_day",
    CAST(c2 AS date) AS "last_day",
    CAST(c3 AS bigint) AS "active_days",
    CAST(c4 AS bigint) AS "active_days_28"
FROM (VALUES
    (UUID '16ce6bb2-4350-4733-8000-000000000001', DATE '2024-03-01', DATE '2024-03-04', 4, 4),
    (UUID '8268a2b8-f037-524b-8000-000000000003', DATE '2024-03-02', DATE '2024-03-03', 2, 2),
    (UUID 'bdb061d6-d9de-13fe-8000-000000000002', DATE '2024-03-01', DATE '2024-03-02', 2, 2)
) AS t (c0, c1, c2, c3, c4)
