-- The line that the :stack is charged to, and as `via` the method that it called there.
WITH RECURSIVE stack(depth, id, parent_id, site_id, callee_id) AS (
    SELECT 0, id, parent_id, site_id, NULL FROM frames WHERE id = coalesce(:stack, 1)
    UNION ALL
    SELECT depth + 1, f.id, f.parent_id, f.site_id, stack.site_id
    FROM stack CROSS JOIN frames f ON f.id = stack.parent_id WHERE stack.parent_id < stack.id)
SELECT s.method, s.file, s.line, callee.method AS via
FROM stack JOIN sites s ON s.id = site_id LEFT JOIN sites callee ON callee.id = callee_id
WHERE site_id = (SELECT own_site(coalesce(:stack, 1))) ORDER BY depth LIMIT 1;
