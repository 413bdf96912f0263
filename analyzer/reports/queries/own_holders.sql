-- The fields and variables of the user's own code that are no leaks, but still hold 256 KiB in the last tenth of the
-- run. A leak in one phase of a program looks just so. Of the steps of a path, the innermost own one that has most of
-- it is named.
WITH large AS MATERIALIZED (
    SELECT f.* FROM holder_facts f JOIN holders h ON h.id = holder_id JOIN my_censuses c ON c.id = f.census_id
    WHERE last_bytes - f.waiting_bytes >= 256 * 1024 AND root_kind NOT IN ('soft', 'finalizer')
      AND (h.kind <> 'field' OR instances = 1) AND (NOT is_released OR c.work >= 0.9 * (SELECT max(work) FROM my_censuses))
      AND EXISTS (SELECT 1 FROM my_classes k WHERE instr(' ' || h.name, ' ' || k.name || '.')))
SELECT last_bytes AS held_bytes, trend, holder, method || coalesce(':' || line, '') AS allocated_at,
       stored_method || coalesce(':' || stored_line, '') AS stored_at, classes, path
FROM large l
WHERE NOT EXISTS (SELECT 1 FROM large i WHERE instr(i.path, l.path || ' -> ') = 1 AND i.last_bytes >= 0.7 * l.last_bytes)
  AND NOT EXISTS (SELECT 1 FROM holder_facts f WHERE f.is_leak AND (instr(f.path || ' -> ', l.path || ' -> ') = 1
                                                                    OR instr(l.path, f.path || ' -> ') = 1))
ORDER BY last_bytes DESC, holder_id;
