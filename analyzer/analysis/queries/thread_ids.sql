-- The threads that the filter names, in order.
SELECT id FROM my_threads ORDER BY id;
