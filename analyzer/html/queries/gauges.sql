-- The gauges that rise far enough to matter.
SELECT gauge, time_ms, level FROM my_gauges
WHERE gauge IN (SELECT gauge FROM my_gauges GROUP BY gauge
                HAVING max(level) >= CASE gauge WHEN 'native' THEN 1 << 20 WHEN 'mapping' THEN 1 << 20
                                                WHEN 'loader' THEN 8 WHEN 'class' THEN 50 ELSE 20 END)
ORDER BY gauge, time_ms;
