-- Each collection, with the generations before and after it.
WITH around AS (
    SELECT gc_id AS id,
           max(eden + s0 + s1) FILTER (WHERE moment = 'before_gc') AS young_before,
           max(eden + s0 + s1) FILTER (WHERE moment = 'after_gc') AS young_after,
           max(old) FILTER (WHERE moment = 'before_gc') AS old_before,
           max(old) FILTER (WHERE moment = 'after_gc') AS old_after
    FROM occupancy WHERE gc_id IS NOT NULL GROUP BY gc_id)
SELECT * FROM my_collections LEFT JOIN around USING (id) ORDER BY id;
