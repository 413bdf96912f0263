-- The waits that the filter keeps, in words. is_for_lock tells contention from waiting for work or for an event.
SELECT w.*, kind IN ('monitor', 'lock') AS is_for_lock, object, made_at, site_id, site, method, file, line, is_folded
FROM my_filter CROSS JOIN waits w JOIN blamed_stacks USING (stack_id)
LEFT JOIN awaited_objects USING (class_id, context_id)
WHERE is_kept AND tick BETWEEN first_tick AND last_tick AND (phase = 'program' OR unfolded)
  AND (thread_glob IS NULL OR thread_id IN my_threads)
  AND (class_glob IS NULL OR '.' || class GLOB class_glob OR '.' || object GLOB class_glob);
