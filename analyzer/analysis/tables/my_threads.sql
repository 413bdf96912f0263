-- The threads that the filter names, if it names any. Thread 0 only stands for the pooled virtual threads.
SELECT id FROM my_filter, threads WHERE id > 0 AND (name GLOB thread_glob OR CAST(id AS TEXT) = thread);
