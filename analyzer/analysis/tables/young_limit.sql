-- A lifetime below short_limit is short: the object meets one minor collection at most. That is eden's size, rounded
-- down to a power of two. In a run that fills eden only a few times that would take in nearly all, so it is also at
-- most a sixteenth of what the run allocated.
WITH sizes AS (
    SELECT max(CAST(coalesce(avg(eden_capacity) FILTER (WHERE moment = 'before_gc'), max(eden_capacity), 0) AS INTEGER),
               1) AS eden_bytes
    FROM occupancy)
SELECT eden_bytes, 1 << (bit_length(max(min(eden_bytes, run_bytes / 16), 1)) - 1) AS short_limit FROM sizes, run_totals;
