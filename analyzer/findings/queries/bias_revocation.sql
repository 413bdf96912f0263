-- The class with most revocations, and the place with most of those. At 20, HotSpot gives up on single objects, and
-- rebiases their whole class.
SELECT *, max(revocations), sum(revocations) AS total
FROM place_locks JOIN places USING (place) WHERE NOT folded
GROUP BY class HAVING total >= 20 ORDER BY total DESC LIMIT 1;
