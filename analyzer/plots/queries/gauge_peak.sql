-- The highest level of a :gauge.
SELECT coalesce(max(level), 0) AS peak FROM my_gauges WHERE gauge = coalesce(:gauge, 'class');
