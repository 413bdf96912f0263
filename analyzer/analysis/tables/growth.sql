-- How the reachable bytes of each place changed over the run. The timeline follows too few contexts of the folded one.
--
-- A place's floor at a step is the least that it holds from then on: memory that it never gives back. A cache that
-- fills, or a buffer that swings, has a floor that stops rising. A place is growing if its floor rose at a quarter of
-- all steps, and at half of those in the last quarter of the run.
--
-- kept_bytes were reachable near the end of the run, and growth_bytes is the part of them gained since its start.
-- `trend` is a sparkline of twelve bars. `root` and `path` are from `retention`, or NULL.
WITH whole AS (SELECT place, clock, sum(live_bytes) AS live FROM my_timeline WHERE place <> 0 GROUP BY 1, 2),
series AS (
    SELECT * FROM (SELECT *, max(live) OVER (PARTITION BY place) AS peak FROM whole)
    -- A program lets go of what it held as it ends, and that must not hide a leak.
    WHERE clock <= (SELECT run_bytes / 100 * 97 FROM run_totals)),
floors AS (SELECT *, min(live) OVER (PARTITION BY place ORDER BY clock DESC) AS floor FROM series),
rises AS (
    SELECT *, floor > lag(floor, 1, floor) OVER steps AS rose, ntile(12) OVER steps AS part
    FROM floors WINDOW steps AS (PARTITION BY place ORDER BY clock)),
shapes AS (
    SELECT place, peak AS peak_bytes, max(floor) AS kept_bytes, max(floor) - min(floor) AS growth_bytes,
           avg(rose) >= 0.25 AND avg(rose) FILTER (WHERE part > 12 * 3 / 4) >= 0.5 AS growing
    FROM rises GROUP BY place),
bars AS (
    SELECT place, substr('▁▂▃▄▅▆▇█', 1 + 7 * max(live) / max(peak_bytes, 1), 1) AS bar
    FROM rises JOIN shapes USING (place) GROUP BY place, part ORDER BY place, part),
trends AS (SELECT place, group_concat(bar, '') AS trend FROM bars GROUP BY place),
chains AS (
    SELECT place, root, path, max(live_bytes)
    FROM retention JOIN origins o USING (context_id)
    JOIN places p ON p.site = o.site AND p.class IS o.class AND p.via IS o.via
    GROUP BY place)
SELECT shapes.*, trend, root, path FROM shapes JOIN trends USING (place) LEFT JOIN chains USING (place);
