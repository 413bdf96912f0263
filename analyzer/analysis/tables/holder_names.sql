-- Each holder in words: `holder` is its own step, and `path` all steps from its root. root_kind is the root's kind.
WITH RECURSIVE steps AS (
    SELECT h.id, parent_id, kind,
           CASE kind WHEN 'static' THEN 'static ' || h.name
                     WHEN 'field' THEN h.name
                     WHEN 'local' THEN iif(h.name GLOB 'an operand in *', '', 'local ') || h.name
                     WHEN 'thread' THEN 'thread "' || coalesce(t.name, '?') || '"'
                     WHEN 'thread_local' THEN 'ThreadLocal ' || h.name
                     WHEN 'jni_global' THEN 'JNI global references' || coalesce(' made in ' || h.name, '')
                     WHEN 'class' THEN 'loaded classes'
                     WHEN 'soft' THEN 'soft references'
                     WHEN 'finalizer' THEN 'the finalizer''s queue'
                     ELSE 'the VM' END AS step
    FROM holders h LEFT JOIN threads t ON t.id = thread_id),
paths(holder_id, holder, path, root_kind, depth) AS (
    SELECT id, step, step, kind, 1 FROM steps WHERE parent_id IS NULL
    UNION ALL
    SELECT id, step, path || ' -> ' || step, root_kind, depth + 1 FROM paths JOIN steps ON parent_id = holder_id)
SELECT holder_id, holder, path, root_kind, depth FROM paths;
