-- The objects that the patterns keep, whenever they were born. The unary plus keeps SQLite from scanning them once for
-- each context.
SELECT * FROM objects o
WHERE ((SELECT under_glob IS NULL FROM my_filter) OR is_under(stack_id))
  AND ((SELECT thread_glob IS NULL FROM my_filter) OR +thread_id IN my_threads)
  AND ((SELECT NOT has_patterns FROM my_filter)
       OR iif((SELECT has_mine FROM my_filter),
              coalesce((SELECT part_id FROM context_splits s
                        WHERE s.context_id = o.context_id AND origin_id = own_site(stack_id)), context_id),
              +context_id) IN (SELECT context_id FROM scope));
