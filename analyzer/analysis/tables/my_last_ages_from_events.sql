-- my_last_ages, from the moves.
SELECT * FROM (
    SELECT context_id, age, count(*) - lead(count(*), 1, 0) OVER older AS objects,
           sum(size) - lead(sum(size), 1, 0) OVER older AS bytes
    FROM my_objects o CROSS JOIN moves m ON m.object_id = o.id
    WHERE reason = 'survived' GROUP BY 1, 2
    WINDOW older AS (PARTITION BY context_id ORDER BY age))
JOIN scope USING (context_id);
