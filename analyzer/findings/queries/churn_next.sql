-- What the site allocates, and through which methods.
SELECT class, via, sum(bytes) FROM allocations
WHERE origin_id IN (:origin_ids) GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 10;
