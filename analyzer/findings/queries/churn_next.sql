-- The site's bytes by their lifetime.
SELECT max_lifetime, sum(bytes) FROM lifetime_totals JOIN origins USING (context_id)
WHERE origin_id IN (:origin_ids) GROUP BY 1;
