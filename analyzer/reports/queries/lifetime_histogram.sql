-- All objects by their fate and lifetime. Four buckets make a row, so that each row spans a factor of 16.
WITH spans AS (
    SELECT 'dead' AS fate, (bucket + 3) / 4 * 4 AS top, sum(objects) AS objects, sum(bytes) AS bytes
    FROM my_lifetimes GROUP BY top
    UNION ALL SELECT 'live', NULL, sum(live_at_exit), sum(live_bytes) FROM place_totals
    UNION ALL SELECT 'unknown', NULL, sum(objects - dead - live_at_exit), sum(bytes - dead_bytes - live_bytes)
    FROM place_totals),
shares AS (SELECT *, 100.0 * bytes / sum(bytes) OVER () AS percent FROM spans WHERE objects > 0)
SELECT fate, (1 << top) >> 4 AS min_lifetime, (1 << top) - 1 AS max_lifetime, objects, bytes, percent,
       substr('████████████████████', 1, round(percent / 5)) AS bar
FROM shares ORDER BY fate, top;
