-- The names that a call stack is spelled with, and whether the method is the user's own.
SELECT s.id, s.method, s.class, s.line, m.class_id IN (SELECT id FROM my_classes) AS is_own
FROM sites s JOIN positions p USING (id) LEFT JOIN methods m ON m.id = p.method_id;
