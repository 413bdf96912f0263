-- The time for which each line blocked a carrier.
SELECT method, line, reason, sum(pins), sum(nanos) FROM pins JOIN sites ON sites.id = own_site(stack_id) GROUP BY 1, 2, 3 ORDER BY 5 DESC;
