-- What is no space of the heap, over the filter's range: native memory beside direct buffers, mapped files, open
-- descriptors, started threads, reachable class loaders, and the loaded classes of loaders that the program made.
WITH steps AS (
    SELECT iif(kind IN ('mapping', 'descriptor', 'thread'), kind, 'native') AS gauge, tick, time_ms,
           iif(kind IN ('descriptor', 'thread'), acquired - released, acquired_bytes - released_bytes) AS change
    FROM resource_changes WHERE kind <> 'direct'
    UNION ALL
    SELECT 'loader', tick, time_ms, loaders - lag(loaders, 1, 0) OVER (PARTITION BY holder_id ORDER BY census_id)
    FROM holdings JOIN censuses c ON c.id = census_id
    WHERE holder_id IN (SELECT id FROM holders WHERE parent_id IS NULL AND kind NOT IN ('class', 'vm'))
    UNION ALL
    SELECT 'class', load_tick, NULL, 1 FROM classes WHERE program AND loader <> 'app'
    UNION ALL
    SELECT 'class', tick, time_ms, -1 FROM classes JOIN gcs ON gcs.id = unload_gc WHERE program AND loader <> 'app'
    UNION ALL
    SELECT 'class', tick, time_ms, 0 FROM occupancy),
levels AS (
    SELECT gauge, tick, time_ms, sum(change) OVER (PARTITION BY gauge ORDER BY tick, time_ms) AS level FROM steps)
SELECT DISTINCT gauge, time_ms, level FROM my_filter, levels
WHERE time_ms IS NOT NULL AND tick BETWEEN first_tick AND last_tick;
