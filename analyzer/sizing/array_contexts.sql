-- The contexts in scope that make arrays: of the class :class_id, or without it of any.
SELECT context_id, class_id, element_size
FROM scope JOIN contexts c ON c.id = context_id JOIN classes ON classes.id = class_id
WHERE element_size AND coalesce(class_id = :class_id, true);
