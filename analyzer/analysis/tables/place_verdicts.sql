-- The weakest verdict of static analysis among each place's sites; NULL if one of them has none.
SELECT place,
       CASE WHEN count(*) > count(static_escape) OR place = 0 THEN NULL
            WHEN max(static_escape = 'global') THEN 'global'
            WHEN max(static_escape = 'arg') THEN 'arg'
            ELSE 'none' END AS static
FROM my_allocations a JOIN contexts c ON c.id = a.context_id JOIN sites s ON s.id = c.site_id
GROUP BY place;
