-- The call stack that allocated the object :id, from the innermost call.
WITH RECURSIVE stack(depth, id, parent_id, site_id) AS (
    SELECT 0, id, parent_id, site_id FROM frames WHERE id = (SELECT stack_id FROM objects WHERE id = coalesce(:id, 1))
    UNION ALL
    SELECT depth + 1, f.id, f.parent_id, f.site_id
    FROM stack CROSS JOIN frames f ON f.id = stack.parent_id WHERE stack.parent_id < stack.id)
SELECT method, file, line FROM stack JOIN sites s ON s.id = site_id ORDER BY depth;
