-- Each place's bytes that were unreachable within two collections of their promotion.
SELECT place, sum(bytes) AS early_bytes FROM my_old_lifetimes WHERE collections < 2 GROUP BY place;
