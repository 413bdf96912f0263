-- The moments at which the run stalled. A circle that later ended the run counts once, at that end. Threads that are
-- all blocked may be meant to wait for a signal, unless one wants a lock or several are in the program's code.
WITH stuck AS MATERIALIZED (
    SELECT s.*, coalesce(program, 0) AS in_program
    FROM my_filter CROSS JOIN stuck_threads s LEFT JOIN sites ON id = own_site(stack_id)
    WHERE tick BETWEEN first_tick AND last_tick)
SELECT tick, stall, CAST(1e6 * max(time_ms) AS INTEGER) AS nanos, count(*) AS threads, sum(in_circle) AS in_circle,
       sum(in_program) AS in_program
FROM stuck
WHERE stall <> 'circle' OR tick = (SELECT max(tick) FROM stuck WHERE stall = 'circle')
      AND NOT EXISTS (SELECT * FROM stuck WHERE stall = 'deadlock' AND in_circle)
GROUP BY tick, stall
HAVING stall <> 'blocked' OR sum(in_program) > 1 OR sum(activity = 'blocked') > 0
ORDER BY tick DESC;
