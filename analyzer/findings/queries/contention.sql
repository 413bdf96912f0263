-- The place where threads waited longest, if they found the lock taken 10 times and waited for 10% of the run. No tick
-- passes while the holder of a lock sleeps, so frequent blocking counts too: 100 times, and in 5% of the attempts.
SELECT *, 100.0 * blocked_ticks / (SELECT run_ticks FROM run_totals) AS share
FROM place_locks JOIN places USING (place)
WHERE NOT folded AND blocks >= 10 AND (share >= 10 OR blocks >= 100 AND 100 * blocks >= 5 * enters)
ORDER BY blocked_ticks DESC, blocks DESC LIMIT 1;
