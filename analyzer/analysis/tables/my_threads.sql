-- The threads that the filter names, if it names any.
SELECT id FROM my_filter, threads WHERE name GLOB thread_glob OR CAST(id AS TEXT) = thread;
