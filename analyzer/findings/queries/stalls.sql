-- The moments at which the run stalled. A circle that later ended the run counts once, at that end. Threads that are
-- all blocked may be meant to wait for a signal, unless one wants a lock or several are in the program's code.
-- A run that a signal ended had hung if no thread waited for the outside, and for its second half, and half a second, a
-- thread of the program waited for one thing, or ran while nothing was allocated.
WITH stuck AS MATERIALIZED (
    SELECT s.*, coalesce(program, 0) AS in_program,
           stall = 'signal' AND (SELECT max(allocated_objects) > min(allocated_objects) FROM occupancy o
                                 WHERE o.time_ms >= s.time_ms / 2 AND o.tick <= s.tick) AS allocated_lately
    FROM my_filter CROSS JOIN stuck_threads s LEFT JOIN sites ON id = own_site(stack_id)
    WHERE tick BETWEEN first_tick AND last_tick)
SELECT tick, stall, CAST(1e6 * max(time_ms) AS INTEGER) AS nanos, count(*) AS threads, sum(in_circle) AS in_circle,
       sum(in_program) AS in_program
FROM stuck
GROUP BY tick, stall
HAVING CASE stall
    WHEN 'circle' THEN tick = (SELECT max(tick) FROM stuck WHERE stall = 'circle')
        AND NOT EXISTS (SELECT * FROM stuck WHERE stall = 'deadlock' AND in_circle)
    WHEN 'blocked' THEN sum(in_program) > 1 OR sum(activity = 'blocked') > 0
    WHEN 'signal' THEN tick = (SELECT min(tick) FROM stuck) AND NOT EXISTS (SELECT * FROM stuck WHERE stall = 'blocked')
        AND sum(activity = 'io') = 0 AND max(time_ms) >= 1000
        AND max(in_program AND (waited_nanos >= 1e6 * time_ms / 2 OR activity = 'running' AND NOT allocated_lately))
    ELSE 1 END
ORDER BY tick DESC;
