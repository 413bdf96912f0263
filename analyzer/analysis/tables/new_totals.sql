-- The measures that `diff` compares, and its gate judges.
SELECT 'bytes' AS measure, coalesce(sum(bytes), 0) AS value FROM place_totals
UNION ALL SELECT 'objects', coalesce(sum(objects), 0) FROM place_totals
UNION ALL SELECT 'peak_live_bytes', peak_bytes(birth_bytes, size, lifetime_bytes) FROM my_objects
UNION ALL SELECT 'live_bytes', coalesce(sum(live_bytes), 0) FROM place_totals
UNION ALL SELECT 'promoted_bytes', coalesce(sum(promoted_bytes), 0) FROM place_totals
UNION ALL SELECT 'collections', count(*) FROM my_gcs;
