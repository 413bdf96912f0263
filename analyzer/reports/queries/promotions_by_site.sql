-- What each place had promoted, why, and how much of it died soon after.
WITH sums AS (
    SELECT place, sum(bytes) AS promoted_bytes, sum(objects) AS promoted, sum(bytes * (reason = 'age')) AS by_age,
           sum(bytes * (reason = 'overflow')) AS overflow, sum(bytes * (reason = 'full_gc')) AS full_gc
    FROM my_promotions GROUP BY place)
SELECT promoted_bytes, promoted, by_age, overflow, full_gc, coalesce(early_bytes, 0) AS died_soon,
       coalesce(dead_bytes, 0) AS already_dead, class, site, via, method, file, line
FROM sums JOIN places USING (place) LEFT JOIN died_soon USING (place)
ORDER BY promoted_bytes DESC, place;
