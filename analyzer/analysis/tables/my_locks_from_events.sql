-- my_locks, from the lock events.
SELECT * FROM (
    SELECT context_id, event, count(*) AS events, coalesce(sum(wait_ticks), 0) AS wait_ticks,
           coalesce(max(wait_ticks), 0) AS max_wait_ticks
    FROM my_lock_events GROUP BY 1, 2)
JOIN scope USING (context_id);
