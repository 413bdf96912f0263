-- From a root down to the object :id. With :ends, only so many steps at each end.
WITH RECURSIVE
    path(distance, id, parent_id) AS MATERIALIZED (
        SELECT 0, id, parent_id FROM heap_objects WHERE id = coalesce(:id, 1)
        UNION ALL
        SELECT distance + 1, h.id, h.parent_id FROM path p CROSS JOIN heap_objects h ON h.id = p.parent_id
        WHERE distance < (SELECT objects FROM heap_moment)),
    whole(steps) AS MATERIALIZED (SELECT count(*) FROM path)
SELECT steps - distance AS step,
       coalesce((SELECT iif(field < '', '[' || field || ']', field) FROM heap_references
                 WHERE from_id = p.parent_id AND to_id = p.id ORDER BY field = '(vm)'), root) AS reference,
       h.id, h.class, h.retained, h.text
FROM whole CROSS JOIN path p CROSS JOIN heap_objects h ON h.id = p.id LEFT JOIN root_names ON object_id = p.id
WHERE coalesce(:ends, 0) = 0 OR distance < :ends OR steps - distance <= :ends
ORDER BY step;
