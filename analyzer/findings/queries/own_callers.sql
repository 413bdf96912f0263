-- The two nearest lines of the user's own that led to the one that the :stack is charged to.
WITH RECURSIVE stack(depth, id, parent_id, site_id) AS (
    SELECT 0, id, parent_id, site_id FROM frames WHERE id = coalesce(:stack, 1)
    UNION ALL
    SELECT depth + 1, f.id, f.parent_id, f.site_id
    FROM stack CROSS JOIN frames f ON f.id = stack.parent_id WHERE stack.parent_id < stack.id AND depth < 200)
SELECT method || iif(line > 0, ':' || line, '') AS site
FROM stack CROSS JOIN sites s ON s.id = site_id
WHERE program AND own_site(stack.id) = site_id ORDER BY depth LIMIT 2 OFFSET 1;
