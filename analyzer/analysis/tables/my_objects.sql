-- The objects that the filter keeps. The unary plus keeps SQLite from scanning them once for each context.
SELECT * FROM objects
WHERE birth_tick BETWEEN (SELECT first_tick FROM my_filter) AND (SELECT last_tick FROM my_filter)
  AND ((SELECT NOT has_patterns FROM my_filter) OR +context_id IN (SELECT context_id FROM scope));
