-- What reached each age in a survivor space.
WITH RECURSIVE ages(age) AS (SELECT 1 UNION ALL SELECT age + 1 FROM ages WHERE age < 15),
ends AS (SELECT age AS last, sum(objects) AS objects, sum(bytes) AS bytes FROM my_last_ages GROUP BY age)
SELECT age, sum(objects) AS objects, sum(bytes) AS bytes FROM ages JOIN ends ON age <= last GROUP BY age;
