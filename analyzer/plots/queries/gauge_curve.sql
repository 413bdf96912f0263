-- A :gauge over time, in steps, up to the last sample.
WITH points AS (
    SELECT time_ms, level, lead(time_ms, 1, (SELECT max(time_ms) FROM my_occupancy)) OVER (ORDER BY time_ms) AS until
    FROM my_gauges WHERE gauge = coalesce(:gauge, 'class'))
SELECT iif(is_end, until, time_ms), level FROM points, (SELECT 0 AS is_end UNION ALL SELECT 1) ORDER BY time_ms, is_end;
