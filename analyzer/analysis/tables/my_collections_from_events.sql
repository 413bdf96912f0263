-- my_collections, with those bytes counted again from the objects that match the patterns.
WITH ends AS MATERIALIZED (
    SELECT collected_gc, promoted_gc, sum(size) AS bytes FROM all_my_objects GROUP BY 1, 2),
collected AS (SELECT collected_gc AS id, sum(bytes) AS bytes FROM ends GROUP BY 1),
promoted AS (SELECT promoted_gc AS id, sum(bytes) AS bytes FROM ends GROUP BY 1)
SELECT id, kind, cause, tick, time_ms, tenuring_threshold, allocated_bytes,
       coalesce(collected.bytes, 0) AS collected_bytes, coalesce(promoted.bytes, 0) AS promoted_bytes,
       NULL AS survived_bytes, NULL AS overflow_bytes
FROM my_gcs LEFT JOIN collected USING (id) LEFT JOIN promoted USING (id);
