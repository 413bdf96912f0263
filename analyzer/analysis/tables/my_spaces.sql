-- my_occupancy, with a row for each sample and space.
SELECT 'eden' AS space, id, tick, time_ms, eden AS used, eden_capacity AS capacity FROM my_occupancy
UNION ALL SELECT 's0', id, tick, time_ms, s0, s0_capacity FROM my_occupancy
UNION ALL SELECT 's1', id, tick, time_ms, s1, s1_capacity FROM my_occupancy
UNION ALL SELECT 'old', id, tick, time_ms, old, old_capacity FROM my_occupancy
UNION ALL SELECT 'metaspace', id, tick, time_ms, metaspace, metaspace_capacity FROM my_occupancy
UNION ALL SELECT 'direct', id, tick, time_ms, direct, direct_capacity FROM my_occupancy;
