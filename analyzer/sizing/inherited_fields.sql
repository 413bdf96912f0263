-- The instance fields of the class :class_id, from those of its remotest superclass down. The limits on height and
-- size hold in any trace that is not damaged.
WITH RECURSIVE line(id, height) AS (
    SELECT coalesce(:class_id, 1), 0
    UNION ALL SELECT super_id, height + 1 FROM classes JOIN line USING (id) WHERE super_id AND height < 65535)
SELECT class_id, offset, size, type NOT IN ('boolean', 'byte', 'char', 'short', 'int', 'float', 'long', 'double')
FROM line JOIN fields ON class_id = id
WHERE size IN (1, 2, 4, 8)
ORDER BY height DESC, offset;
