-- The six places with most of a :measure, which is blocked_ticks or enters.
SELECT site || coalesce('  ' || class, '') AS label, iif(:measure = 'blocked_ticks', blocked_ticks, enters) AS value
FROM place_locks JOIN places USING (place) WHERE value > 0 ORDER BY value DESC LIMIT 6;
