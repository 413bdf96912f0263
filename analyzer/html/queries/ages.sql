-- Each collection's age table.
SELECT gc_id, age, bytes, tenuring_threshold FROM my_gcs JOIN gc_ages ON gc_id = id ORDER BY 1, 2;
