-- The site's promoted bytes by the collections that they outlived.
SELECT collections, sum(bytes) FROM old_lifetime_totals JOIN origins USING (context_id)
WHERE origin_id IN (:origin_ids) GROUP BY 1;
