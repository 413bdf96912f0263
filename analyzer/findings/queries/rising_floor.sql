-- One row if the least that a :space held rose from each quarter of the run to the next, from the second quarter on,
-- and by :min_growth bytes in all.
WITH span AS (SELECT min(tick) AS first, max(tick) - min(tick) + 1 AS length FROM my_occupancy),
samples AS (
    SELECT 1 + (tick - first) * 4 / length AS quarter, used
    FROM span, my_spaces WHERE space = coalesce(:space, 'metaspace'))
SELECT min(used) FILTER (WHERE quarter = 2) AS early,
       min(used) FILTER (WHERE quarter = 3) AS middle,
       min(used) FILTER (WHERE quarter = 4) AS late,
       max(used) AS peak, (SELECT first + length / 2 FROM span) AS middle_tick
FROM samples
HAVING early < middle AND middle < late AND late - early >= coalesce(:min_growth, 0);
