-- The line with most bytes that died soon after their promotion, if those are 1 MiB, half of what it had promoted and a
-- tenth of all that was. With :dead, the bytes that count are those that were dead already; otherwise the others.
-- One large object that a collection happened to catch is no habit of the line's.
WITH promoted AS (SELECT place, sum(bytes) AS bytes, sum(objects) AS objects FROM my_promotions GROUP BY 1),
wasted AS (
    SELECT place, bytes, objects, coalesce(iif(:dead, dead_bytes, early_bytes - dead_bytes), 0) AS waste
    FROM promoted LEFT JOIN died_soon USING (place))
SELECT p.*, max(waste) AS most, sum(waste) AS wasted, sum(bytes) AS promoted, 100.0 * sum(waste) / sum(bytes) AS share
FROM wasted JOIN places p USING (place) WHERE NOT folded GROUP BY site
HAVING wasted >= 1024 * 1024 AND share >= 50 AND sum(objects) >= 3
   AND 10 * wasted >= (SELECT sum(bytes) FROM promoted)
ORDER BY wasted DESC LIMIT 1;
