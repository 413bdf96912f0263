-- The class :class_id, and what was allocated of it. :padding is the sum of that kind of part in class_layout.sql, and
-- the other parameters come from analyzer/sizing/compact_headers.h.
SELECT name, loader, instance_size, element_size, :padding AS padding, objects, bytes,
       :compact_size AS compact_size, :saved_bytes AS compact_saving
FROM classes,
     (SELECT coalesce(sum(objects), 0) AS objects, coalesce(sum(bytes), 0) AS bytes
      FROM my_allocations JOIN contexts c ON c.id = context_id WHERE class_id = coalesce(:class_id, 1))
WHERE id = coalesce(:class_id, 1);
