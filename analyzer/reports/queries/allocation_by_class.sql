-- What was allocated of each class.
SELECT iif(folded, site, class) AS class, sum(bytes) AS bytes, 100.0 * sum(bytes) / sum(sum(bytes)) OVER () AS percent,
       sum(objects) AS objects, sum(promoted) AS promoted, sum(promoted_bytes) AS promoted_bytes,
       sum(live_at_exit) AS live_at_exit, sum(live_bytes) AS live_bytes
FROM place_totals JOIN places USING (place) GROUP BY 1 ORDER BY 2 DESC, 1;
