-- The samples in range: how many, their first and last times, and that of the first OutOfMemoryError, or -1.
SELECT count(*) AS samples, min(time_ms) AS low, max(time_ms) AS high,
       coalesce(min(time_ms) FILTER (WHERE moment = 'out_of_memory'), -1) AS out_of_memory
FROM my_occupancy;
