-- The six places that allocated most.
SELECT site || coalesce('  ' || class, '') AS label, bytes AS value
FROM place_totals JOIN places USING (place) ORDER BY value DESC, place LIMIT 6;
