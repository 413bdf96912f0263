-- The roots and objects that refer to the object :id.
SELECT * FROM (
    SELECT NULL AS id, NULL AS class,
           kind || coalesce(' ' || r.name, '') || iif(kind = 'thread', '', coalesce(' on ' || t.name, '')) AS reference,
           NULL AS retained, NULL AS text
    FROM heap_roots r LEFT JOIN threads t ON t.id = r.thread_id WHERE object_id = coalesce(:id, 1)
    UNION ALL
    SELECT id, class, iif(field < '', '[' || field || ']', field), retained, text
    FROM heap_references CROSS JOIN heap_objects ON id = from_id WHERE to_id = coalesce(:id, 1)
    UNION ALL
    SELECT id, class, 'referent (' || strength || ')', retained, text
    FROM heap_referents CROSS JOIN heap_objects ON id = from_id WHERE to_id = coalesce(:id, 1))
ORDER BY id IS NOT NULL, retained DESC, id;
