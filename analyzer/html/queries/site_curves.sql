-- What the four places that held most held along the allocation clock.
WITH curves AS MATERIALIZED (
    SELECT place, clock, sum(live_bytes) AS live_bytes FROM my_timeline
    WHERE place <> 0 AND clock <= (SELECT run_bytes FROM run_totals) GROUP BY place, clock),
largest AS (SELECT place, max(live_bytes) AS peak FROM curves GROUP BY place HAVING peak > 0 ORDER BY peak DESC LIMIT 4)
SELECT place, coalesce(via, site) AS site, class, clock, live_bytes FROM largest JOIN curves USING (place) JOIN places USING (place)
ORDER BY peak DESC, place, clock;
