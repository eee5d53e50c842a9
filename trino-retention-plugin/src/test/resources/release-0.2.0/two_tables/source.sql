SELECT
    CAST(c0 AS uuid) AS "device_id",
    CAST(c1 AS date) AS "day",
    CAST(c2 AS boolean) AS "is_add",
    CAST(c3 AS boolean) AS "is_app_start"
FROM (VALUES
    (UUID '01234567-89ab-4def-8000-000000000001', DATE '2024-03-01', true, false),
    (UUID '01234567-89ab-4def-8000-000000000001', DATE '2024-03-03', true, false),
    (UUID '01234567-89ab-4def-8000-000000000001', DATE '2024-03-04', false, true),
    (UUID '01234567-89ab-4def-8000-000000000002', DATE '2024-03-01', true, false),
    (UUID '01234567-89ab-4def-8000-000000000003', DATE '2024-03-02', true, false),
    (UUID '01234567-89ab-4def-8000-000000000003', DATE '2024-03-03', false, true)
) AS t (c0, c1, c2, c3)
