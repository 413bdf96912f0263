-- What each place kept reachable, with those that keep growing first.
SELECT kept_bytes, peak_bytes, growth_bytes, live_bytes, live_at_exit,
       CASE g.growing WHEN 1 THEN 'yes' WHEN 0 THEN 'no' END AS growing, trend,
       class, site, via, method, file, line, root, path
FROM place_totals JOIN places USING (place) LEFT JOIN growth g USING (place)
WHERE live_bytes > 0 OR kept_bytes > 0
ORDER BY g.growing IS 1 DESC, max(coalesce(kept_bytes, 0), live_bytes) DESC, place;
