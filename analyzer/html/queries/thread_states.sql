-- Each switch, with the state that it leaves the thread before in: 1 ready, 2 blocked, 3 waiting, 4 ended.
SELECT tick, thread_id,
       CASE reason WHEN 'preempt' THEN 1 WHEN 'yield' THEN 1 WHEN 'block' THEN 2 WHEN 'class_init' THEN 2
                   WHEN 'exit' THEN 4 ELSE 3 END AS state
FROM switches WHERE tick <= (SELECT last_tick FROM my_filter);
