-- The objects that no other dominates, by what they retain. mostly_in follows the dominators down for as long as one
-- object keeps four fifths of that, to where the memory spreads out.
WITH RECURSIVE
    large AS MATERIALIZED (
        SELECT id, class, retained, dominator_id FROM heap_objects
        WHERE dominator_id IS NOT NULL AND retained >= 4096 ORDER BY retained DESC LIMIT 5000),
    descent(top_id, top_retained, depth, id, class) AS (
        SELECT h.id, h.retained, 1, l.id, l.class FROM large l CROSS JOIN heap_objects h ON h.id = l.dominator_id
        WHERE h.dominator_id IS NULL AND l.retained * 5 >= h.retained * 4
        UNION ALL
        SELECT top_id, top_retained, depth + 1, l.id, l.class FROM descent d JOIN large l ON l.dominator_id = d.id
        WHERE l.retained * 5 >= top_retained * 4 AND l.class <> d.class AND depth < 12),
    deepest AS MATERIALIZED (SELECT top_id, max(depth), id, class FROM descent GROUP BY top_id),
    tops AS MATERIALIZED (SELECT id, class, retained, parent_id FROM heap_objects WHERE dominator_id IS NULL)
SELECT t.id, t.class, t.retained, 100.0 * t.retained / (SELECT bytes FROM heap_moment) AS share,
       coalesce(r.root, '(several)') AS held_by, d.class || '#' || d.id AS mostly_in
FROM tops t LEFT JOIN root_names r ON r.object_id = t.id LEFT JOIN deepest d ON d.top_id = t.id
ORDER BY t.retained DESC, t.id;
