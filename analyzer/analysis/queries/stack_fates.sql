-- As stack_bytes.sql, for the bytes that were promoted, and those still reachable: at the first OutOfMemoryError, or else
-- at the end of `main`, or else at exit.
WITH mark AS MATERIALIZED (
    SELECT coalesce(min(allocated_bytes) FILTER (WHERE moment = 'out_of_memory'),
                    min(allocated_bytes) FILTER (WHERE moment = 'end_of_main'), 1 << 62) AS clock
    FROM censuses),
fates AS (
    SELECT stack_id, context_id, size, promoted_gc IS NOT NULL AS is_promoted,
           birth_bytes <= clock AND (fate = 'live' OR birth_bytes + lifetime_bytes >= clock) AS is_reachable
    FROM mark CROSS JOIN my_objects)
SELECT stack_id, 0 AS bytes, phase IS NOT 'program' AND (SELECT NOT unfolded FROM my_filter) AS folded, promoted, reachable
FROM (SELECT stack_id, context_id, sum(size * is_promoted) AS promoted, sum(size * (is_reachable IS 1)) AS reachable
      FROM fates WHERE is_promoted OR is_reachable GROUP BY 1, 2) f
CROSS JOIN contexts c ON c.id = f.context_id;
