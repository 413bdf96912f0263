-- The four places that held most at a step of the timeline.
SELECT place, site || coalesce('  ' || class, '') AS label, max(live) AS peak
FROM (SELECT place, sum(live_bytes) AS live FROM my_timeline WHERE place <> 0 GROUP BY place, clock)
JOIN places USING (place)
GROUP BY place HAVING peak > 0 ORDER BY peak DESC LIMIT 4;
