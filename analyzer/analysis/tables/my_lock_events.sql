-- The lock events that the filter keeps. The unary plus keeps SQLite from scanning them once for each context.
SELECT * FROM lock_events
WHERE tick BETWEEN (SELECT first_tick FROM my_filter) AND (SELECT last_tick FROM my_filter)
  AND ((SELECT thread_glob IS NULL FROM my_filter) OR +thread_id IN my_threads)
  AND ((SELECT NOT has_patterns FROM my_filter) OR +context_id IN (SELECT context_id FROM scope));
