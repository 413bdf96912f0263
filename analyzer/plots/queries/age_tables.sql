-- The bytes of each age after the collections from :first to :last, from the most. Each column is :width collections,
-- and shows the largest of their values.
WITH span AS (SELECT coalesce(:first, 1) AS first, coalesce(:last, 200) AS last, coalesce(:width, 1) AS width)
SELECT (gc_id - first) / width * width + first AS start, age, max(bytes) AS bytes
FROM span, gc_ages WHERE gc_id BETWEEN first AND last GROUP BY 1, 2 ORDER BY 3 DESC;
