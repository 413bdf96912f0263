-- For each kind of resource, the worst line: one where it grows to 1 MiB or to 20, or one that abandons it.
-- Direct buffers and mappings have no other way to be released, so there it takes 16 MiB of them at once.
SELECT *, max(peak) AS worst, (SELECT name FROM threads WHERE id = thread_id) AS thread,
       NOT grows OR 2 * abandoned >= acquired AS is_abandoned
FROM resource_sites
WHERE grows AND peak >= iif(is_counted, 20, 1 << 20)
   OR abandoned >= 8 AND CASE WHEN is_counted THEN 1 WHEN kind GLOB '*flater' THEN peak >= 1 << 20
                              ELSE peak >= 16 << 20 AND coalesce(waiting > held, 1) END
GROUP BY kind ORDER BY is_counted, peak DESC;
