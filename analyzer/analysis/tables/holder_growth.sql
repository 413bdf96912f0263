-- How each holder grew: from the last census at which it was near its least, to the last at which it was near its most.
--
-- It keeps growing if it gained 256 KiB or eight class loaders in three rises or more, rose for most of that time, gave
-- little back, had not slowed down when it was last seen, and was then let go only as the program ended. An array that
-- doubles grows in ever longer steps, so it need only have doubled lately. One that was about as large before, and was
-- emptied since, fills and drains with the program's work.
-- It multiplies if there are more and more instances of it: then the cause is whatever holds those.
WITH ends AS (
    SELECT holder_id, max(census_id) AS census_id, peak_bytes
    FROM (SELECT *, max(weight) OVER (PARTITION BY holder_id) AS peak_bytes FROM holder_series)
    WHERE weight >= 0.9 * peak_bytes AND weight > 0 GROUP BY holder_id),
last AS MATERIALIZED (SELECT * FROM ends JOIN holder_series USING (holder_id, census_id)),
starts AS (
    SELECT holder_id, max(census_id) AS census_id
    FROM (SELECT s.*, l.weight AS last_weight, min(s.weight) OVER (PARTITION BY holder_id) AS least
          FROM last l JOIN holder_series s USING (holder_id) WHERE s.census_id <= l.census_id)
    WHERE weight <= least + (last_weight - least) / 20 GROUP BY holder_id),
first AS MATERIALIZED (SELECT * FROM starts JOIN holder_series USING (holder_id, census_id)),
climb AS MATERIALIZED (
    SELECT s.*, (s.work - f.work) * 1.0 / max(l.work - f.work, 1) AS progress,
           (s.weight - f.weight) * 1.0 / max(l.weight - f.weight, 1) AS share,
           (s.loaders - f.loaders) * 1.0 / max(l.loaders - f.loaders, 1) AS loader_share,
           s.weight - lag(s.weight) OVER (PARTITION BY holder_id ORDER BY s.census_id) AS rise,
           (s.work - lag(s.work) OVER (PARTITION BY holder_id ORDER BY s.census_id)) * 1.0 / max(l.work - f.work, 1) AS stride,
           l.weight - f.weight AS whole_rise
    FROM first f JOIN last l USING (holder_id) JOIN holder_series s USING (holder_id)
    WHERE s.census_id BETWEEN f.census_id AND l.census_id),
shapes AS (
    SELECT holder_id, count(*) FILTER (WHERE rise > 0) AS rises, -total(rise) FILTER (WHERE rise < 0) AS given_back,
           total(stride) FILTER (WHERE rise >= whole_rise * stride / 3) AS rising_time,
           max(progress) FILTER (WHERE rise > 0) AS last_rise,
           min(instances) FILTER (WHERE progress >= 0.25 AND instances > 0) AS early_instances,
           min(objects) FILTER (WHERE objects > 0) AS early_objects, max(objects) AS most_objects
    FROM climb GROUP BY holder_id),
paces AS (
    SELECT holder_id, max(progress), (1 - share) / (1 - progress) AS late_pace,
           (1 - loader_share) / (1 - progress) AS late_loader_pace
    FROM climb WHERE progress <= 0.85 GROUP BY holder_id),
bars AS (
    SELECT holder_id, substr('▁▂▃▄▅▆▇█', 1 + 7 * weight / peak_bytes, 1) AS bar
    FROM (WITH RECURSIVE parts(part) AS (SELECT 1 UNION ALL SELECT part + 1 FROM parts WHERE part < 12)
          SELECT part, id, min(abs(work - (SELECT min(work) + (max(work) - min(work)) * part / 12 FROM my_censuses)))
          FROM parts, my_censuses GROUP BY part)
    JOIN holder_series ON census_id = id JOIN (SELECT holder_id, peak_bytes FROM ends) USING (holder_id)
    ORDER BY holder_id, part),
trends AS (SELECT holder_id, group_concat(bar, '') AS trend FROM bars GROUP BY holder_id)
SELECT holder_id, l.census_id, l.instances, l.objects, l.bytes, l.waiting_bytes, l.loaders, l.metaspace_bytes, peak_bytes,
       f.weight AS first_bytes, l.weight AS last_bytes, l.weight - f.weight AS growth_bytes,
       late_pace * (l.weight - f.weight) / (l.work - f.work) AS late_rate,
       l.loaders - f.loaders AS new_loaders, l.metaspace_bytes - f.metaspace_bytes AS new_metaspace_bytes,
       (l.time_ms - f.time_ms) / 1000 AS seconds, l.allocated_bytes - f.allocated_bytes AS allocated_bytes, trend,
       EXISTS (SELECT 1 FROM holder_series s WHERE s.holder_id = l.holder_id AND s.census_id > l.census_id
                                               AND 2 * s.weight < l.weight) AS is_released,
       l.instances > 1.25 * coalesce(early_instances, l.instances) AS multiplies,
       coalesce((l.weight - f.weight >= 256 * 1024 OR l.loaders - f.loaders >= 8 AND late_loader_pace >= 0.35)
           AND rises >= 3 AND given_back < (l.weight - f.weight) / 4 AND l.objects >= 0.6 * most_objects
           AND (rising_time >= 0.75 AND late_pace >= 0.35 OR l.objects <= early_objects + 2 AND last_rise >= 0.5)
           AND NOT EXISTS (SELECT 1 FROM holder_series s WHERE s.holder_id = l.holder_id AND s.census_id < f.census_id
                           AND s.weight >= 0.7 * l.weight)
           AND l.waiting_bytes < l.weight - f.weight
           AND NOT EXISTS (SELECT 1 FROM my_censuses c WHERE c.id > l.census_id AND c.moment = 'running'
                           AND (SELECT max(work) FROM my_censuses) - c.work > (l.work - f.work) / 4), 0) AS keeps_growing
FROM last l JOIN first f USING (holder_id) JOIN shapes USING (holder_id) LEFT JOIN paces USING (holder_id)
LEFT JOIN trends USING (holder_id);
