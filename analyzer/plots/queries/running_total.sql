-- A :counter over time.
SELECT time_ms, CASE :counter WHEN 'lock_enters' THEN lock_enters
                              WHEN 'lock_blocks' THEN lock_blocks
                              ELSE allocated_bytes END AS total
FROM my_occupancy ORDER BY id;
