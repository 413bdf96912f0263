-- Every thread at the stall of a :tick.
SELECT name, activity, awaited, object_id, owner_id, stack_id FROM stuck_threads JOIN threads ON id = thread_id
WHERE tick = :tick;
