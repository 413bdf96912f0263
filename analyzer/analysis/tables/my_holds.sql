-- For each lock of my_waits: where its holders were and what they did, while any thread waited. `share` is of all the
-- waiting that the lock caused. thread_id and stack_id are those of the largest part.
WITH parts AS (
    SELECT class_id, context_id, activity, site_id, site, thread_id, stack_id, sum(nanos) AS nanos
    FROM my_filter CROSS JOIN lock_holds LEFT JOIN blamed_stacks USING (stack_id)
    WHERE tick BETWEEN first_tick AND last_tick
      AND (class_id, context_id) IN (SELECT class_id, context_id FROM my_waits WHERE is_for_lock)
    GROUP BY class_id, context_id, activity, thread_id, stack_id)
SELECT class_id, context_id, activity, site, thread_id, stack_id, max(nanos) AS largest_part, sum(nanos) AS nanos,
       count(DISTINCT thread_id) AS threads,
       100.0 * sum(nanos) / sum(sum(nanos)) OVER (PARTITION BY class_id, context_id) AS share
FROM parts GROUP BY class_id, context_id, activity, site_id;
