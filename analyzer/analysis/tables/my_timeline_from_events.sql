-- my_timeline, from the objects. They are first grouped by the steps in which they were born and died.
WITH steps AS (SELECT clock FROM timeline WHERE context_id = 0),
spans AS (
    SELECT context_id, (birth_bytes + step - 1) / step * step AS born,
           (birth_bytes + lifetime_bytes) / step * step AS died, sum(size) AS bytes
    FROM (SELECT min(clock) AS step FROM steps) CROSS JOIN my_objects
    WHERE died IS NULL OR died >= born GROUP BY 1, 2, 3)
SELECT * FROM (
    SELECT context_id, clock, sum(bytes * (clock >= born AND clock <= coalesce(died, clock))) AS live_bytes
    FROM spans CROSS JOIN steps GROUP BY 1, 2)
JOIN scope USING (context_id);
