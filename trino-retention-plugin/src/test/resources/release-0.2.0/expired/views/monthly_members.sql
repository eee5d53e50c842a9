SELECT
    CAST(c0 AS uuid) AS "user_key",
    CAST(c1 AS date) AS "cohort",
    CAST(c2 AS varchar) AS "country",
    CAST(c3 AS integer) AS "plan tier",
    CAST(c4 AS date) AS "start_day",
    CAST(c5 AS array(date)) AS "return_days",
    CAST(c6 AS array(integer)) AS "retained_offsets",
    CAST(c7 AS decimal(38,6)) AS "amount"
FROM (VALUES
    (UUID '12d8bdd1-7f74-de85-8c40-219a46b9f81b', DATE '2024-03-01', 'US', 2, DATE '2024-03-02', ARRAY[DATE '2024-03-02', DATE '2024-03-03'], ARRAY[0], 0.000000),
    (UUID '2d97a8f9-e2ed-aaef-e5e7-2e5e3bec4a78', DATE '2024-03-01', 'DE', 1, DATE '2024-03-05', ARRAY[DATE '2024-03-06'], ARRAY[0], 8.000000),
    (UUID '4b2212e3-1ac9-7fd4-575a-0b1c44d8843f', DATE '2024-03-01', 'DE', 1, DATE '2024-03-01', ARRAY[DATE '2024-03-01', DATE '2024-03-02'], ARRAY[0], 14.500000),
    (UUID '56a841f9-102d-5ff7-45f8-0274c9c7a7ca', DATE '2024-03-01', 'US', 1, DATE '2024-03-03', ARRAY[DATE '2024-03-03', DATE '2024-03-04', DATE '2024-03-05'], ARRAY[0], 81.000000),
    (UUID '5781379c-fc6f-3867-e3b8-56fed11ded31', DATE '2024-03-01', NULL, NULL, DATE '2024-03-01', ARRAY[DATE '2024-03-01'], ARRAY[0], 3.000000),
    (UUID 'a96faf70-5af1-6834-e6c6-32b61e964e1f', DATE '2024-03-01', 'DE', 2, DATE '2024-03-01', ARRAY[DATE '2024-03-01', DATE '2024-03-02'], ARRAY[0], 120.000000),
    (UUID 'b3b2b50b-f19a-d7d5-33c1-55909ff3ba9a', DATE '2024-03-01', 'US', 2, DATE '2024-03-06', ARRAY[DATE '2024-03-06'], ARRAY[0], 6.000000)
) AS t (c0, c1, c2, c3, c4, c5, c6, c7)
