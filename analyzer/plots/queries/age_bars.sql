-- The bytes that reached each age, from the most. Those that were promoted are drawn at 17.
SELECT * FROM (SELECT age, bytes FROM survival UNION ALL SELECT 17, sum(bytes) FROM my_promotions)
WHERE bytes > 0 ORDER BY bytes DESC;
