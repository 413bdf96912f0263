-- The moves of the object :id.
SELECT gc_id, tick, kind, from_space, to_space, age, reason
FROM moves CROSS JOIN my_gcs g ON g.id = gc_id
WHERE object_id = coalesce(:id, 1) ORDER BY gc_id;
