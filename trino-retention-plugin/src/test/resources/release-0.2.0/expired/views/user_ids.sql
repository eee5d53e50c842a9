SELECT
    CAST(c0 AS uuid) AS "user_key",
    CAST(c1 AS varchar) AS "user_id"
FROM (VALUES
    (UUID '12d8bdd1-7f74-de85-8c40-219a46b9f81b', 'c'),
    (UUID '2d97a8f9-e2ed-aaef-e5e7-2e5e3bec4a78', 'e'),
    (UUID '4b2212e3-1ac9-7fd4-575a-0b1c44d8843f', 'b'),
    (UUID '56a841f9-102d-5ff7-45f8-0274c9c7a7ca', 'd'),
    (UUID '5781379c-fc6f-3867-e3b8-56fed11ded31', 'gone'),
    (UUID '84e57ed7-2ef5-8f4c-bc6e-f680eb800ba0', 'future'),
    (UUID 'a96faf70-5af1-6834-e6c6-32b61e964e1f', 'a'),
    (UUID 'b3b2b50b-f19a-d7d5-33c1-55909ff3ba9a', 'f')
) AS t (c0, c1)
