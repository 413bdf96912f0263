-- The object :id.
SELECT o.*, site, via, (SELECT name FROM threads WHERE id = o.thread_id) AS thread,
       (SELECT method || coalesce(':' || line, '') FROM sites WHERE id = o.escape_site_id) AS escapes_at
FROM objects o
LEFT JOIN context_splits s ON s.context_id = o.context_id AND s.origin_id = own_site(stack_id)
LEFT JOIN origins g ON g.context_id = coalesce(part_id, o.context_id)
WHERE o.id = coalesce(:id, 1);
