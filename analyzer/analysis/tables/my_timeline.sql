-- The reachable bytes at each step of the allocation clock, for the contexts in scope that the timeline follows.
SELECT context_id, clock, live_bytes, place FROM timeline JOIN scope USING (context_id);
