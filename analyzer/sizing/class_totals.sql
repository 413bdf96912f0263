-- What was allocated of the class :class_id, or without it of each class that has objects.
SELECT id, instance_size, coalesce(objects, 0) AS objects, coalesce(bytes, 0) AS bytes
FROM classes LEFT JOIN (SELECT class_id, sum(objects) AS objects, sum(bytes) AS bytes
                        FROM my_allocations JOIN contexts c ON c.id = context_id GROUP BY class_id) ON class_id = id
WHERE coalesce(id = :class_id, objects > 0);
