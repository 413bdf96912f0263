-- Of a snapshot: for each object that is a root, the one of its roots that says most, in words.
SELECT object_id, min(r.rowid) AS first_row,
       iif(kind = 'jni_global', 'JNI global reference' || coalesce(' made in ' || r.name, ''),
           kind || coalesce(' ' || r.name, '')) || iif(kind = 'thread', '', coalesce(' on ' || t.name, '')) AS root
FROM heap_roots r LEFT JOIN threads t ON t.id = r.thread_id GROUP BY object_id;
