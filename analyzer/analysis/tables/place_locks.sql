-- The locking at each place. Parking on a java.util.concurrent lock counts as blocking; other parking and waiting is
-- idle.
WITH marked AS (
    SELECT l.*, event = 'park' AND k.name GLOB 'java.util.concurrent.locks.*Lock*' IS 1 AS queued
    FROM my_locks l JOIN contexts c ON c.id = l.context_id LEFT JOIN classes k ON k.id = c.class_id)
SELECT place,
       sum(events * (event = 'enter')) AS enters,
       sum(events * (event = 'block' OR queued)) AS blocks,
       sum(wait_ticks * (event = 'enter' OR queued)) AS blocked_ticks,
       max(max_wait_ticks * (event = 'enter' OR queued)) AS max_blocked_ticks,
       sum(events * (event = 'wait')) AS waits,
       sum(events * (event = 'park')) AS parks,
       sum(wait_ticks * (event IN ('wait', 'park') AND NOT queued)) AS idle_ticks,
       sum(events * (event = 'inflate')) AS inflations,
       sum(events * (event = 'revoke')) AS revocations
FROM marked GROUP BY place;
