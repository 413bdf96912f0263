-- What held the heap at the first OutOfMemoryError. A holder of less than a twentieth of it, or of the metaspace in
-- use, cannot be the cause: one request may have been too large.
SELECT f.*, s.weight AS held_bytes
FROM holder_facts f JOIN holder_series s USING (holder_id)
WHERE is_principal AND s.moment = 'out_of_memory'
  AND (s.bytes >= coalesce(:capacity, 0) / 20 OR s.metaspace_bytes >= :metaspace / 20)
ORDER BY held_bytes DESC, holder_id LIMIT 3;
