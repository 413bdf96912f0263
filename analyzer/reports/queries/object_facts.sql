-- The object :id.
SELECT o.*, site, via, (SELECT name FROM threads WHERE id = o.thread_id) AS thread,
       (SELECT method || coalesce(':' || line, '') FROM sites WHERE id = o.escape_site_id) AS escapes_at
FROM objects o LEFT JOIN origins USING (context_id)
WHERE o.id = coalesce(:id, 1);
