-- The leak's reachable bytes over the run.
SELECT clock, sum(live_bytes) FROM timeline JOIN origins USING (context_id)
WHERE origin_id IN (:origin_ids) GROUP BY 1;
