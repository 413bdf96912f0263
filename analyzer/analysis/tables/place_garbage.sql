-- The short-lived objects of each place that would be made in production too.
SELECT p.*, max(short_objects - coalesce(removed_objects, 0), 0) AS objects,
       max(short_bytes - coalesce(removed_bytes, 0), 0) AS bytes
FROM (SELECT place, sum(objects) AS short_objects, sum(bytes) AS short_bytes FROM my_short_lived GROUP BY place)
JOIN places p USING (place) LEFT JOIN place_removals USING (place)
WHERE NOT folded;
