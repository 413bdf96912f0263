-- my_stacks, from the objects.
SELECT stack_id, phase, count(*) AS objects, sum(size) AS bytes
FROM my_objects o CROSS JOIN contexts c ON c.id = o.context_id GROUP BY 1, 2;
