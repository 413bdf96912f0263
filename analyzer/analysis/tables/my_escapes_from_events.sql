-- my_escapes, from the objects.
SELECT * FROM (
    SELECT context_id, escape_state, escape_reason, escape_site_id, shared, count(*) AS objects, sum(size) AS bytes
    FROM my_objects WHERE escape_state IS NOT NULL GROUP BY 1, 2, 3, 4, 5)
JOIN scope USING (context_id);
