SELECT
    CAST(c0 AS uuid) AS "user_key",
    CAST(c1 AS varchar) AS "country",
    CAST(c2 AS date) AS "start_day",
    CAST(c3 AS date) AS "last_day",
    CAST(c4 AS bigint) AS "active_days",
    CAST(c5 AS bigint) AS "active_days_28"
FROM (VALUES
    (UUID '12d8bdd1-7f74-de85-8c40-219a46b9f81b', 'DE', DATE '2024-03-01', DATE '2024-03-02', 2, 2),
    (UUID '4b2212e3-1ac9-7fd4-575a-0b1c44d8843f', 'US', DATE '2024-02-28', DATE '2024-03-01', 2, 2),
    (UUID '5c7401c0-ec22-eeee-eaf0-6c6480b2cd11', 'US', DATE '2024-02-29', DATE '2024-02-29', 1, 1),
    (UUID 'a96faf70-5af1-6834-e6c6-32b61e964e1f', 'DE', DATE '2024-02-28', DATE '2024-02-29', 2, 2)
) AS t (c0, c1, c2, c3, c4, c5)
