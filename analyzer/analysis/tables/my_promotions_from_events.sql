-- my_promotions, from the moves.
SELECT * FROM (
    SELECT context_id, reason, count(*) AS objects, sum(size) AS bytes
    FROM my_objects o CROSS JOIN promotions m ON m.object_id = o.id
    WHERE promoted_gc IS NOT NULL GROUP BY 1, 2)
JOIN scope USING (context_id);
