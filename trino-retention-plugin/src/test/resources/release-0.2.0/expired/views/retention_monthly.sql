SELECT
    CAST(c0 AS date) AS "cohort",
    CAST(c1 AS varchar) AS "country",
    CAST(c2 AS integer) AS "plan tier",
    CAST(c3 AS integer) AS "period_offset",
    CAST(c4 AS bigint) AS "cohort_size",
    CAST(c5 AS bigint) AS "retained",
    CAST(c6 AS double) AS "retention_rate",
    CAST(c7 AS boolean) AS "is_complete",
    CAST(c8 AS decimal(38,6)) AS "amount",
    CAST(c9 AS decimal(38,6)) AS "cumulative_amount",
    CAST(c10 AS decimal(38,6)) AS "initial_amount",
    CAST(c11 AS decimal(38,6)) AS "kept_amount",
    CAST(c12 AS double) AS "lifetime_value",
    CAST(c13 AS double) AS "net_retention_rate",
    CAST(c14 AS double) AS "gross_retention_rate",
    CAST(c15 AS bigint) AS "complete_cohort_size",
    CAST(c16 AS bigint) AS "complete_retained"
FROM (VALUES
    (DATE '2024-03-01', 'DE', 1, 0, 2, 2, 1.0e0, false, 22.500000, 22.500000, 22.500000, 22.500000, 11.25e0, 1.0e0, 1.0e0, NULL, NULL),
    (DATE '2024-03-01', 'DE', 2, 0, 1, 1, 1.0e0, false, 120.000000, 120.000000, 120.000000, 120.000000, 120.0e0, 1.0e0, 1.0e0, NULL, NULL),
    (DATE '2024-03-01', 'US', 1, 0, 1, 1, 1.0e0, false, 81.000000, 81.000000, 81.000000, 81.000000, 81.0e0, 1.0e0, 1.0e0, NULL, NULL),
    (DATE '2024-03-01', 'US', 2, 0, 2, 2, 1.0e0, false, 6.000000, 6.000000, 6.000000, 6.000000, 3.0e0, 1.0e0, 1.0e0, NULL, NULL),
    (DATE '2024-03-01', NULL, NULL, 0, 1, 1, 1.0e0, false, 3.000000, 3.000000, 3.000000, 3.000000, 3.0e0, 1.0e0, 1.0e0, NULL, NULL)
) AS t (c0, c1, c2, c3, c4, c5, c6, c7, c8, c9, c10, c11, c12, c13, c14, c15, c16)
