-- The two largest leaks: at least 256 KiB, and 5% of the reachable heap. The sites that grow under one root are one
-- leak, named for the largest of them.
SELECT *, max(growth_bytes), count(*) - 1 AS others, sum(kept_bytes) AS total
FROM growth JOIN places USING (place) WHERE growing
GROUP BY coalesce(root, site)
HAVING sum(growth_bytes) >= max(256 * 1024, (SELECT run_peak_bytes / 100 * 5 FROM run_totals))
ORDER BY total DESC LIMIT 2;
