-- What was dead when it was promoted.
SELECT class, site, sum(bytes) FROM dead_promotion_totals JOIN origins USING (context_id)
GROUP BY 1, 2 ORDER BY 3 DESC LIMIT 10;
