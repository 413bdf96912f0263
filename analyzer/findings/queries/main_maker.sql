-- The place that made most objects of a :class.
SELECT * FROM place_totals JOIN places USING (place) WHERE class = :class ORDER BY objects DESC LIMIT 1;
