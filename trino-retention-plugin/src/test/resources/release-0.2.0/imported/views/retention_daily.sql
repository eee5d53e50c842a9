SELECT
    CAST(c0 AS date) AS "cohort",
    CAST(c1 AS varchar) AS "country",
    CAST(c2 AS integer) AS "period_offset",
    CAST(c3 AS bigint) AS "cohort_size",
    CAST(c4 AS bigint) AS "retained",
    CAST(c5 AS double) AS "retention_rate",
    CAST(c6 AS boolean) AS "is_complete",
    CAST(c7 AS bigint) AS "complete_cohort_size",
    CAST(c8 AS bigint) AS "complete_retained"
FROM (VALUES
    (DATE '2024-02-28', 'DE', 0, 1, 1, 1.0e0, true, 1, 1),
    (DATE '2024-02-28', 'DE', 1, 1, 1, 1.0e0, true, 1, 1),
    (DATE '2024-02-28', 'DE', 2, 1, 0, 0.0e0, true, 1, 0),
    (DATE '2024-02-28', 'US', 0, 1, 1, 1.0e0, true, 1, 1),
    (DATE '2024-02-28', 'US', 1, 1, 0, 0.0e0, true, 1, 0),
    (DATE '2024-02-28', 'US', 2, 1, 1, 1.0e0, true, 1, 1),
    (DATE '2024-02-29', 'US', 0, 1, 1, 1.0e0, true, 1, 1),
    (DATE '2024-02-29', 'US', 1, 1, 0, 0.0e0, true, 1, 0),
    (DATE '2024-02-29', 'US', 2, 1, 0, 0.0e0, false, NULL, NULL),
    (DATE '2024-03-01', 'DE', 0, 1, 1, 1.0e0, true, 1, 1),
    (DATE '2024-03-01', 'DE', 1, 1, 1, 1.0e0, false, NULL, NULL)
) AS t (c0, c1, c2, c3, c4, c5, c6, c7, c8)
