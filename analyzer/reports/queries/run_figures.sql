-- The run in figures.
WITH facts AS (
    SELECT (SELECT value FROM meta WHERE key = 'main') AS program,
           (SELECT value FROM meta WHERE key = 'complete') IS 1 AS complete,
           (SELECT value FROM meta WHERE key = 'exit_status') AS exit_status,
           (SELECT value FROM meta WHERE key = 'seed') AS seed,
           (SELECT value FROM meta WHERE key = 'digest') AS digest,
           (SELECT value || '; what they allocate themselves is not in the trace' FROM meta
            WHERE key = 'native_libraries') AS native_libraries),
sums AS (
    SELECT coalesce(sum(objects), 0) AS objects, coalesce(sum(bytes), 0) AS bytes,
           coalesce(sum(live_bytes), 0) AS at_exit, coalesce(sum(promoted_bytes), 0) AS promoted_bytes
    FROM place_totals)
SELECT facts.*, run_ticks AS ticks, (SELECT max(time_ms) FROM occupancy) AS time_ms, objects, bytes,
       100.0 * (SELECT coalesce(sum(bytes), (SELECT 0 FROM my_lifetimes)) FROM my_short_lived) / bytes
           AS short_lived_percent,
       iif(has_patterns OR has_ticks, NULL, nullif(run_peak_bytes, 0)) AS peak_live_bytes,
       iif(complete, at_exit, NULL) AS live_bytes, promoted_bytes,
       (SELECT count(*) FROM my_gcs WHERE kind = 'minor') AS minor_gcs,
       (SELECT count(*) FROM my_gcs WHERE kind = 'full') AS full_gcs,
       (SELECT count(*) FROM threads) AS threads,
       (SELECT count(*) FROM classes) AS classes
FROM facts, sums, run_totals, my_filter;
