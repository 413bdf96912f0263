-- Each place's bytes that were unreachable within two collections of their promotion, and those of them that already
-- were when they were promoted.
SELECT place, early_bytes, coalesce(dead_bytes, 0) AS dead_bytes
FROM (SELECT place, sum(bytes) AS early_bytes FROM my_old_lifetimes WHERE collections < 2 GROUP BY place)
LEFT JOIN (SELECT place, sum(bytes) AS dead_bytes FROM dead_promotion_totals JOIN scope USING (context_id) GROUP BY place)
USING (place);
