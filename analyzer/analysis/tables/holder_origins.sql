-- What each holder held when it was largest, by class and by the user's own line that allocated it, as far as the
-- filter keeps that. `score` ranks what came lately above what had long been there.
SELECT holder_id, o.class, iif(o.phase = 'program', own_site(example.stack_id), NULL) AS site_id, o.phase, c.objects,
       c.bytes, recent_bytes + c.bytes / 8 AS score
FROM holder_contents c JOIN holders h ON h.id = holder_id AND h.census_id = c.census_id
CROSS JOIN origins o ON o.context_id = c.context_id
LEFT JOIN objects example ON example.id = example_id
WHERE NOT (SELECT has_patterns FROM my_filter)
   OR c.context_id IN (SELECT coalesce(sibling_id, id) FROM scope JOIN contexts ON id = context_id);
