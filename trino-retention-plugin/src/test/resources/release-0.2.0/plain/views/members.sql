SELECT
    CAST(c0 AS uuid) AS "user_key",
    CAST(c1 AS date) AS "start_day",
    CAST(c2 AS date) AS "last_day",
    CAST(c3 AS bigint) AS "active_days",
    CAST(c4 AS bigint) AS "active_days_28"
FROM (VALUES
    (UUID '1e535eed-e314-28f0-0000-000000000000', DATE '2024-03-04', DATE '2024-03-04', 1, 1),
    (UUID '5692161d-100b-05e5-0000-000000000000', DATE '2024-03-01', DATE '2024-03-02', 2, 2),
    (UUID 'dbd23897-3a2b-148a-0000-000000000000', DATE '2024-03-01', DATE '2024-03-03', 2, 2)
) AS t (c0, c1, c2, c3, c4)
