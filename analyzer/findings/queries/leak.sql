-- The holders that keep growing, by their growth.
SELECT * FROM holder_facts WHERE is_leak ORDER BY growth_bytes DESC, holder_id LIMIT 5;
