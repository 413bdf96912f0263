-- The lock events of the object :id. None can come before its birth, which spares reading those.
SELECT tick, event, from_state, to_state, wait_ticks, (SELECT name FROM threads WHERE id = e.thread_id) AS thread,
       site, via
FROM my_lock_events e LEFT JOIN origins USING (context_id)
WHERE object_id = coalesce(:id, 1) AND tick >= (SELECT birth_tick FROM objects WHERE id = coalesce(:id, 1))
ORDER BY seq;
