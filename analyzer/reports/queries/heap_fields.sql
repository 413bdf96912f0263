-- The fields and elements of the object :id, less those that are null.
SELECT field, NULL AS id, NULL AS class, NULL AS retained, value FROM heap_fields WHERE object_id = coalesce(:id, 1)
UNION ALL
SELECT field, h.id, class, retained, text FROM heap_references CROSS JOIN heap_objects h ON h.id = to_id
WHERE from_id = coalesce(:id, 1) AND field <> '(vm)'
UNION ALL
SELECT 'referent (' || strength || ')', to_id, (SELECT class FROM objects WHERE id = to_id), retained, text
FROM heap_referents LEFT JOIN heap_objects h ON h.id = to_id WHERE from_id = coalesce(:id, 1)
ORDER BY 1;
