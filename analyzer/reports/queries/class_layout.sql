-- The parts of an instance of the class :class_id: the header's words, the fields of the class and its superclasses,
-- and the gaps that they leave.
WITH RECURSIVE this AS (SELECT * FROM classes WHERE id = coalesce(:class_id, 1)),
line(id) AS (SELECT id FROM this UNION SELECT super_id FROM classes JOIN line USING (id)),
header(mark_size, end) AS (SELECT 8, min(header_size) FROM classes WHERE name = 'java.lang.Object'),
used(offset, size, kind, type, name, declared_in) AS (
    SELECT 0, mark_size, 'header', NULL, iif(end > mark_size, 'mark word', 'mark word, with the class'), NULL FROM header
    UNION ALL SELECT mark_size, end - mark_size, 'header', NULL, 'class pointer', NULL FROM header WHERE end > mark_size
    UNION ALL SELECT end, 4, 'header', 'int', 'length', NULL FROM header, this WHERE element_size
    UNION ALL SELECT header_size, element_size, 'element', substr(name, 1, length(name) - 2), '[0], then the others', NULL
              FROM this WHERE element_size
    UNION ALL SELECT offset, size, 'field', type, f.name, c.name
              FROM line JOIN fields f ON f.class_id = line.id JOIN classes c ON c.id = line.id),
gaps AS (
    SELECT offset + size AS start, lead(offset, 1, (SELECT instance_size FROM this)) OVER (ORDER BY offset) AS end
    FROM used)
SELECT * FROM used
UNION ALL SELECT start, end - start, 'padding', NULL, NULL, NULL FROM gaps WHERE end > start
ORDER BY offset;
