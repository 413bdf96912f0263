-- The heap at the first OutOfMemoryError.
SELECT tick, eden + s0 + s1 + old AS heap, eden_capacity + s0_capacity + old_capacity AS capacity, metaspace
FROM my_occupancy WHERE moment = 'out_of_memory' LIMIT 1;
