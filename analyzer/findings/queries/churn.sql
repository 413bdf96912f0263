-- The class with most short-lived bytes, if those are 2 MiB and 5% of the run's, at places where 90% of the bytes are
-- short-lived. A large program spreads its garbage over many places, so those of one class count together.
WITH brief AS (SELECT place, sum(objects) AS count, sum(bytes) AS short FROM my_short_lived GROUP BY 1),
whole AS (SELECT place, bytes AS made FROM place_totals)
SELECT *, max(short) AS most, count(*) AS sites, sum(count) AS objects, sum(short) AS bytes,
       100.0 * sum(short) / (SELECT run_bytes FROM run_totals) AS share
FROM brief JOIN whole USING (place) JOIN places USING (place)
WHERE NOT folded AND 100.0 * short >= 90 * made
GROUP BY class HAVING bytes >= 2 * 1024 * 1024 AND share >= 5
ORDER BY bytes DESC LIMIT 1;
