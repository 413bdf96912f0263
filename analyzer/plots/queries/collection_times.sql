-- When each collection of a :kind happened.
SELECT time_ms, 1 AS mark FROM my_gcs WHERE kind = coalesce(:kind, 'minor') ORDER BY id;
