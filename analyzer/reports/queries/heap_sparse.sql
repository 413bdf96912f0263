-- The JDK's collections, and their subclasses, that use less than a quarter of their array, by the line that made them.
-- Those of start-up and class loading are not the program's to change.
WITH RECURSIVE
    kinds(id, name) AS (
        SELECT id, name FROM classes
        WHERE name IN ('java.util.AbstractCollection', 'java.util.AbstractMap', 'java.util.Hashtable')
        UNION SELECT c.id, c.name FROM kinds k JOIN classes c ON c.super_id = k.id),
    arrays AS MATERIALIZED (
        SELECT h.id, h.class, a.length, (SELECT count(*) FROM heap_references WHERE from_id = a.id AND field < '') AS used
        FROM heap_objects h CROSS JOIN heap_references r ON r.from_id = h.id CROSS JOIN heap_objects a ON a.id = r.to_id
        WHERE h.class IN (SELECT name FROM kinds) AND r.field IN ('elementData', 'table', 'elements', 'queue')
          AND a.class LIKE '%[]' AND a.length > 0)
SELECT a.class, site, count(*) AS collections, sum(used) AS used, sum(a.length) AS slots,
       sum(a.length - used) * (SELECT element_size FROM classes WHERE name = 'java.lang.Object[]') AS wasted,
       max(a.id) AS example_id
FROM arrays a LEFT JOIN objects o ON o.id = a.id LEFT JOIN origins g ON g.context_id = o.context_id
WHERE used * 4 < a.length AND phase = 'program' GROUP BY a.class, site ORDER BY wasted DESC, a.class, site;
