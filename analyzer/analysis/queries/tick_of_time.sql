-- The tick at :number milliseconds into the run, between the samples on either side of it. The last one after its end.
WITH earlier AS (SELECT tick, time_ms FROM occupancy WHERE time_ms <= :number ORDER BY id DESC LIMIT 1),
later AS (SELECT tick, time_ms FROM occupancy WHERE time_ms > :number ORDER BY id LIMIT 1)
SELECT coalesce(
    (SELECT CAST(a.tick + (b.tick - a.tick) * (:number - a.time_ms) / (b.time_ms - a.time_ms) AS INTEGER)
     FROM earlier a, later b),
    (SELECT value FROM meta, earlier WHERE key = 'ticks'), 0) AS tick;
