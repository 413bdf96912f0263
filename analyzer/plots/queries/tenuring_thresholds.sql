-- The tenuring threshold after each minor collection.
SELECT id, tenuring_threshold FROM my_gcs WHERE kind = 'minor' ORDER BY id;
