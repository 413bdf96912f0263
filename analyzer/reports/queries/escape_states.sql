-- All objects by how they escaped.
SELECT escape_state AS state, escape_reason AS reason, sum(objects) AS objects,
       100.0 * sum(objects) / sum(sum(objects)) OVER () AS percent, sum(bytes) AS bytes,
       sum(objects * shared) AS shared
FROM my_escapes GROUP BY 1, 2 ORDER BY state <> 'none', state, objects DESC;
