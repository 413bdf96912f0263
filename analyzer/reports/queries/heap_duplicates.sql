-- Equal strings. `wasted` is what would be freed if all were one.
SELECT count(*) AS copies, sum(retained) - max(retained) AS wasted, max(id) AS example_id, text
FROM heap_objects WHERE class = 'java.lang.String' AND text IS NOT NULL
GROUP BY text HAVING copies > 1 ORDER BY wasted DESC, text;
