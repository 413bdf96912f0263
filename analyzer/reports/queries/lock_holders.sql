-- What the holders of each lock did while others waited for it.
SELECT nanos AS held_time, share, activity, iif(threads = 1, name, NULL) AS thread, threads, object, site, made_at
FROM my_holds JOIN awaited_objects USING (class_id, context_id) LEFT JOIN threads ON id = thread_id
ORDER BY nanos DESC, site;
