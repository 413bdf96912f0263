-- Every holder that the filter keeps, with its parent, from the largest.
SELECT holder_id AS id, parent_id, holder, last_bytes AS held_bytes, objects, is_leak, trend, classes,
       method || coalesce(':' || line, '') AS allocated_at
FROM holder_facts JOIN holders h ON h.id = holder_id ORDER BY last_bytes DESC, holder_id;
