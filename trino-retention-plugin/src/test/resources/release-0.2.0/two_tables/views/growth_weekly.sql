SELECT
    CAST(c0 AS date) AS "period",
    CAST(c1 AS bigint) AS "active_users",
    CAST(c2 AS bigint) AS "new_users",
    CAST(c3 AS bigint) AS "retained_users",
    CAST(c4 AS bigint) AS "resurrected_users",
    CAST(c5 AS bigint) AS "churned_users",
    CAST(c6 AS bigint) AS "total_users",
    CAST(c7 AS boolean) AS "is_complete"
FROM (VALUES
    (DATE '2024-02-26', 3, 3, 0, 0, 0, 3, true),
    (DATE '2024-03-04', 1, 0, 1, 0, 2, 3, false)
) AS t (c0, c1, c2, c3, c4, c5, c6, c7)
