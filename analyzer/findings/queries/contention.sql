-- The two locks that held threads up longest. Only the time counts in which a holder ran, slept or waited itself. And
-- only threads count that lost a tenth of the time in which they were not idle. They must have lost a second; or else
-- 5 ms, and a fifth of the run, or a twentieth in three waits or more.
WITH span AS (SELECT CAST(1e6 * (max(time_ms) - min(time_ms)) AS INTEGER) AS run_nanos FROM my_occupancy),
blocks AS MATERIALIZED (
    SELECT * FROM my_waits WHERE is_for_lock
    AND (thread_id, stack_id) NOT IN (SELECT thread_id, coalesce(stack_id, 0) FROM stuck_threads WHERE stall NOT IN ('hang', 'signal'))),
by_thread AS (
    SELECT class_id, context_id, sum(waits) AS waits, sum(held_nanos) AS held_nanos, max(max_nanos) AS max_nanos,
           max(sum(b.nanos), coalesce(min(t.nanos - t.idle_nanos, run_nanos), 0)) AS active_nanos
    FROM span, blocks b LEFT JOIN thread_times t USING (thread_id) GROUP BY class_id, context_id, thread_id),
by_lock AS (
    SELECT class_id, context_id, count(*) AS threads, sum(waits) AS waits, sum(held_nanos) AS held_nanos,
           max(max_nanos) AS max_nanos, 100.0 * sum(held_nanos) / sum(active_nanos) AS share
    FROM by_thread WHERE 10 * held_nanos >= active_nanos AND held_nanos > 0 GROUP BY class_id, context_id),
worst_stacks AS (
    SELECT class_id, context_id, stack_id, max(held_nanos)
    FROM (SELECT class_id, context_id, stack_id, sum(held_nanos) AS held_nanos FROM blocks GROUP BY 1, 2, 3)
    GROUP BY class_id, context_id)
SELECT by_lock.*, run_nanos, object, made_at, stack_id
FROM span, by_lock JOIN worst_stacks USING (class_id, context_id) JOIN awaited_objects USING (class_id, context_id)
WHERE held_nanos >= min(1e9, max(5e6, run_nanos / iif(waits >= 3, 20, 5)))
ORDER BY held_nanos DESC LIMIT 2;
