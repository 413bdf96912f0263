-- The whole run in one row, whatever the filter. The peak is the most that was reachable at a step of the timeline.
SELECT coalesce((SELECT value FROM meta WHERE key = 'bytes'), 0) AS run_bytes,
       coalesce((SELECT value FROM meta WHERE key = 'ticks'), 0) AS run_ticks,
       coalesce((SELECT max(live_bytes) FROM timeline WHERE context_id = 0), 0) AS run_peak_bytes;
