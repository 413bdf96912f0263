-- The object :id of a snapshot, with its past and its future.
SELECT l.id, l.class, l.size, l.retained, length, l.text, dominator_id, site, via, thread, birth_tick, fate,
       remaining_bytes, collected_gc
FROM heap_objects h CROSS JOIN heap_lives l ON l.id = coalesce(:id, 1) WHERE h.id = coalesce(:id, 1);
