SELECT
    CAST(c0 AS varbinary) AS "user_id",
    CAST(c1 AS date) AS "event_time",
    CAST(c2 AS varchar) AS "country"
FROM (VALUES
    (X'62', DATE '2024-03-01', 'US'),
    (X'63', DATE '2024-03-01', 'DE'),
    (X'63', DATE '2024-03-02', 'DE')
) AS t (c0, c1, c2)
