-- Each thread's waits for the locks of a :context.
SELECT name, sum(waits), sum(held_nanos) / 1e6 AS ms FROM waits JOIN threads ON id = thread_id
WHERE context_id = :context GROUP BY id;
