-- my_old_lifetimes, from the objects.
SELECT * FROM (
    SELECT context_id,
           (SELECT count(*) FROM gcs g
            WHERE g.id BETWEEN promoted_gc + 1 AND promoted_gc + 16
              AND g.allocated_bytes < birth_bytes + lifetime_bytes) AS collections,
           count(*) AS objects, sum(size) AS bytes
    FROM my_objects
    WHERE promoted_gc IS NOT NULL
      AND (collected_gc IS NOT NULL OR birth_bytes + lifetime_bytes < (SELECT max(allocated_bytes) FROM gcs))
    GROUP BY 1, 2)
JOIN scope USING (context_id);
