-- The three lines that blocked carriers longest: for 10 ms in all, and 1 ms at a time. A shorter wait may be only for the
-- turn of a thread that was ready.
SELECT site_id, reason, stack_id, thread_id, max(max_nanos) AS max_nanos, sum(pins) AS pins, sum(nanos) AS nanos,
       (SELECT name FROM threads WHERE id = thread_id) AS thread
FROM my_filter CROSS JOIN pins JOIN blamed_stacks USING (stack_id)
WHERE is_kept AND tick BETWEEN first_tick AND last_tick AND (thread_glob IS NULL OR thread_id IN my_threads)
GROUP BY site_id, reason HAVING sum(nanos) >= 10e6 AND max(max_nanos) >= 1e6 ORDER BY sum(nanos) DESC, site_id LIMIT 3;
