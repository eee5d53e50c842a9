SELECT
    CAST(c0 AS date) AS "cohort",
    CAST(c1 AS integer) AS "period_offset",
    CAST(c2 AS bigint) AS "cohort_size",
    CAST(c3 AS bigint) AS "retained",
    CAST(c4 AS double) AS "retention_rate",
    CAST(c5 AS boolean) AS "is_complete",
    CAST(c6 AS bigint) AS "complete_cohort_size",
    CAST(c7 AS bigint) AS "complete_retained"
FROM (VALUES
    (DATE '2024-03-01', 0, 3, 3, 1.0e0, false, NULL, NULL)
) AS t (c0, c1, c2, c3, c4, c5, c6, c7)
