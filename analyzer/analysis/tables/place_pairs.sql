-- Which old place is which new one; NULL for none. Line numbers only give an order. Places that allocate just what
-- they did before are paired first, then those with as many objects, so that a new site does not shift the others.
WITH by_bytes AS MATERIALIZED (
    SELECT a.place AS old, b.place AS new
    FROM (SELECT *, row_number() OVER (PARTITION BY key, objects, bytes ORDER BY line, site) AS rank FROM old_places) a
    JOIN (SELECT *, row_number() OVER (PARTITION BY key, objects, bytes ORDER BY line, site) AS rank FROM new_places) b
    USING (key, objects, bytes, rank)),
by_objects AS MATERIALIZED (
    SELECT * FROM by_bytes
    UNION ALL SELECT a.place, b.place
    FROM (SELECT *, row_number() OVER (PARTITION BY key, objects ORDER BY line, site) AS rank
          FROM old_places WHERE place NOT IN (SELECT old FROM by_bytes)) a
    JOIN (SELECT *, row_number() OVER (PARTITION BY key, objects ORDER BY line, site) AS rank
          FROM new_places WHERE place NOT IN (SELECT new FROM by_bytes)) b
    USING (key, objects, rank)),
by_key AS MATERIALIZED (
    SELECT * FROM by_objects
    UNION ALL SELECT a.place, b.place
    FROM (SELECT *, row_number() OVER (PARTITION BY key ORDER BY line, site) AS rank
          FROM old_places WHERE place NOT IN (SELECT old FROM by_objects)) a
    JOIN (SELECT *, row_number() OVER (PARTITION BY key ORDER BY line, site) AS rank
          FROM new_places WHERE place NOT IN (SELECT new FROM by_objects)) b
    USING (key, rank))
SELECT * FROM by_key
UNION ALL SELECT place, NULL FROM old_places WHERE place NOT IN (SELECT old FROM by_key)
UNION ALL SELECT NULL, place FROM new_places WHERE place NOT IN (SELECT new FROM by_key);
