-- The largest place of which no object outlived its call, if it made 50,000 objects and 5% of the run's bytes.
WITH worst AS (
    SELECT * FROM place_totals JOIN places USING (place)
    WHERE NOT folded AND escape_global = 0 AND escape_none + escape_arg >= 50000
      AND 100.0 * bytes >= 5 * (SELECT run_bytes FROM run_totals)
    ORDER BY bytes DESC LIMIT 1)
SELECT *, (SELECT static IN ('none', 'arg') FROM place_verdicts v WHERE v.place = worst.place) AS proven FROM worst;
