-- The six lines that locks held up longest, in microseconds.
SELECT site || coalesce('  ' || object, '') AS label, sum(held_nanos) / 1000 AS value
FROM my_waits GROUP BY site_id, object HAVING value > 0 ORDER BY value DESC LIMIT 6;
