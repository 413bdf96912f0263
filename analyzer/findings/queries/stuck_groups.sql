-- The threads of the :stall at :tick. Those that wait alike at one line are one row, unless they are in a circle.
-- The likely culprits come first: a circle, then the program's code, and last those that only wait for the others.
WITH stuck AS MATERIALIZED (
    SELECT *, own_site(stack_id) AS site_id FROM stuck_threads WHERE tick = :tick AND stall = :stall)
SELECT min(thread_id) AS thread_id, t.name AS thread, count(*) AS threads, in_circle, activity, awaited, object, made_at,
       owner.name AS owner, stack_id, start_stack_id, coalesce(program, 0) AS in_program
FROM stuck LEFT JOIN awaited_objects USING (class_id, context_id) LEFT JOIN sites s ON s.id = site_id
LEFT JOIN threads t ON t.id = thread_id LEFT JOIN threads owner ON owner.id = owner_id
GROUP BY iif(in_circle, thread_id, 0), site_id, activity, awaited, class_id, context_id, owner_id
ORDER BY in_circle DESC, in_program DESC, awaited IS 'join', activity = 'sleeping', activity = 'running' DESC,
        
         max(thread_id IN (SELECT owner_id FROM stuck)) DESC, activity = 'blocked' DESC, start_stack_id IS NULL,
         threads DESC, 1;
