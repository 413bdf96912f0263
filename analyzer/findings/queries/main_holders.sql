-- What the holders of a lock, named by :class_id and :context_id, mostly did while others waited.
SELECT h.*, name AS thread FROM my_holds h LEFT JOIN threads ON id = thread_id
WHERE class_id = :class_id AND context_id = :context_id ORDER BY nanos DESC LIMIT 2;
