-- How long the dead of each place had lived.
WITH running AS (
    SELECT place, bucket, sum(sum(objects)) OVER (PARTITION BY place ORDER BY bucket) AS so_far,
           sum(sum(objects)) OVER (PARTITION BY place) AS dead
    FROM my_lifetimes GROUP BY place, bucket),
medians AS (SELECT place, 1 << min(bucket) AS median_under FROM running WHERE 2 * so_far >= dead GROUP BY place)
SELECT bytes, objects, dead, live_at_exit, median_under, round(lifetime_sum / dead, 1) AS mean_lifetime,
       iif(dead, lifetime_max, NULL) AS max_lifetime, class, site, via, method, file, line
FROM place_totals JOIN places USING (place) LEFT JOIN medians USING (place)
ORDER BY bytes DESC, place;
