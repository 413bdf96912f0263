-- The holders that leak, and then the largest.
SELECT last_bytes AS held_bytes, growth_bytes, iif(seconds > 0, CAST(growth_bytes / seconds AS INTEGER), NULL) AS bytes_per_second,
       objects, iif(is_leak, 'yes', 'no') AS leak, trend, holder, classes,
       method || coalesce(':' || line, '') AS allocated_at, stored_method || coalesce(':' || stored_line, '') AS stored_at,
       path, also_held_by, holder_id
FROM holder_facts WHERE is_leak OR is_principal ORDER BY is_leak DESC, last_bytes DESC, holder_id;
