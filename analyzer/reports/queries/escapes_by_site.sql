-- How each place's objects escaped, with the instruction that let most of them out. A call counts only if nothing
-- else did.
WITH ways AS (
    SELECT place, escape_reason AS reason, escape_site_id, sum(objects) AS n
    FROM my_escapes WHERE escape_state <> 'none' AND place <> 0 GROUP BY 1, 2, 3),
exits AS (SELECT place, reason, escape_site_id, max(n + (reason <> 'argument') * (1 << 60)) FROM ways GROUP BY place)
SELECT objects, bytes, escape_none AS none, escape_arg AS arg, escape_global AS global, shared, static, reason,
       (SELECT method || coalesce(':' || line, '') FROM sites WHERE id = escape_site_id) AS escapes_at,
       class, site, via, method, file, line
FROM place_totals JOIN places USING (place) LEFT JOIN place_verdicts USING (place) LEFT JOIN exits USING (place)
ORDER BY objects DESC, place;
