-- The six places where monitors were entered most.
SELECT site || coalesce('  ' || class, '') AS label, enters AS value
FROM place_locks JOIN places USING (place) WHERE value > 0 ORDER BY value DESC LIMIT 6;
