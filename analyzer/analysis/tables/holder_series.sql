-- What each holder held at each census of the filter's range. `weight` is its bytes and those of its classes.
WITH spans AS (
    SELECT *, lead(census_id, 1, 1 << 62) OVER (PARTITION BY holder_id ORDER BY census_id) AS next_id FROM holdings
    UNION ALL
    SELECT holder_id, 0, 0, 0, 0, 0, 0, 0, min(census_id) FROM holdings GROUP BY holder_id)
SELECT holder_id, c.id AS census_id, moment, work, time_ms, allocated_bytes, instances, s.objects, s.bytes, s.waiting_bytes, loaders,
       metaspace_bytes, s.bytes + metaspace_bytes AS weight
FROM spans s JOIN my_censuses c ON c.id >= census_id AND c.id < next_id;
