-- What a :place held along the allocation clock.
SELECT clock, sum(live_bytes) AS live_bytes FROM my_timeline
WHERE place = coalesce(:place, 0) AND clock <= (SELECT run_bytes FROM run_totals) GROUP BY 1;
