-- The threads that the filter names, in order, and before them the pool of virtual threads if there is one.
SELECT id FROM my_threads UNION ALL SELECT id FROM threads WHERE id = 0 ORDER BY id;
