-- The largest place of which no object outlived its call, if it would make 50,000 objects and 5% of the run's bytes in
-- production too, and is not already named as churn.
SELECT p.*, objects - coalesce(removed_objects, 0) AS objects, bytes - coalesce(removed_bytes, 0) AS bytes
FROM place_totals JOIN places p USING (place) LEFT JOIN place_removals USING (place)
WHERE NOT folded AND escape_global = 0 AND escape_none + escape_arg - coalesce(removed_objects, 0) >= 50000
  AND 100.0 * (bytes - coalesce(removed_bytes, 0)) >= 5 * (SELECT run_bytes FROM run_totals)
  AND site NOT IN (SELECT site FROM churners)
ORDER BY bytes DESC LIMIT 1;
