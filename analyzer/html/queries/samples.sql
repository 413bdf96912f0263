-- The samples of the whole VM, each with its collection.
SELECT o.time_ms, o.tick, moment, gc_id, kind, cause, collected_bytes, promoted_bytes, eden, eden_capacity,
       s0 + s1 AS survivors, s0_capacity AS survivors_capacity, old, old_capacity, metaspace, direct,
       o.allocated_bytes, lock_enters, lock_blocks
FROM my_occupancy o LEFT JOIN gcs g ON g.id = gc_id ORDER BY o.id;
