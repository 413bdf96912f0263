-- The locking at each place, with the longest waits first.
SELECT blocked_ticks, max_blocked_ticks, blocks, enters, waits, parks, idle_ticks, inflations, revocations,
       class, site, via, method, file, line
FROM place_locks JOIN places USING (place)
WHERE enters + blocks + waits + parks + inflations + revocations > 0
ORDER BY blocked_ticks DESC, blocks DESC, enters + waits + parks DESC, place;
