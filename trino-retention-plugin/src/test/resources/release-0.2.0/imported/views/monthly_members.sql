SELECT
    CAST(c0 AS uuid) AS "user_key",
    CAST(c1 AS date) AS "cohort",
    CAST(c2 AS varchar) AS "country",
    CAST(c3 AS date) AS "start_day",
    CAST(c4 AS array(date)) AS "return_days",
    CAST(c5 AS array(integer)) AS "retained_offsets"
FROM (VALUES
    (UUID '12d8bdd1-7f74-de85-8c40-219a46b9f81b', DATE '2024-03-01', 'DE', DATE '2024-03-01', ARRAY[DATE '2024-03-01', DATE '2024-03-02'], ARRAY[0]),
    (UUID '4b2212e3-1ac9-7fd4-575a-0b1c44d8843f', DATE '2024-02-01', 'US', DATE '2024-02-28', ARRAY[DATE '2024-02-28', DATE '2024-03-01'], ARRAY[0, 1]),
    (UUID '5c7401c0-ec22-eeee-eaf0-6c6480b2cd11', DATE '2024-02-01', 'US', DATE '2024-02-29', ARRAY[DATE '2024-02-29'], ARRAY[0]),
    (UUID 'a96faf70-5af1-6834-e6c6-32b61e964e1f', DATE '2024-02-01', 'DE', DATE '2024-02-28', ARRAY[DATE '2024-02-28', DATE '2024-02-29'], ARRAY[0])
) AS t (c0, c1, c2, c3, c4, c5)
