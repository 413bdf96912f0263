-- The place with most bytes that died soon after their promotion, if those are 1 MiB, and half of what it had promoted.
SELECT *, 100.0 * early_bytes / promoted AS share
FROM died_soon
JOIN (SELECT place, sum(bytes) AS promoted FROM my_promotions GROUP BY 1) USING (place)
JOIN places USING (place)
WHERE NOT folded AND early_bytes >= 1024 * 1024 AND share >= 50
ORDER BY early_bytes DESC LIMIT 1;
