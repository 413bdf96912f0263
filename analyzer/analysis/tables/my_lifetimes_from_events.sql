-- my_lifetimes, from the objects.
SELECT * FROM (
    SELECT context_id, bit_length(lifetime_bytes) AS bucket, count(*) AS objects, sum(size) AS bytes
    FROM my_objects WHERE fate = 'dead' GROUP BY 1, 2)
JOIN scope USING (context_id);
