-- The time that each line waited for each lock, or with :idle, for a notification, a condition, a latch or work.
SELECT sum(held_nanos) AS held_time, sum(nanos) AS wait_time, max(max_nanos) AS max_time, sum(waits) AS waits,
       count(DISTINCT thread_id) AS threads, kind, object, site, made_at, method, file, line
FROM my_waits WHERE is_for_lock <> coalesce(:idle, 0) AND (is_for_lock OR NOT is_folded)
GROUP BY site_id, kind, class_id, context_id ORDER BY 1 DESC, 2 DESC, site;
