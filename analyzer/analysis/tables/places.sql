-- Each place of `scope` in words. origin_ids lists the sites that are charged, with commas.
SELECT 0 AS place, NULL AS class, '(VM start-up and loading)' AS site, NULL AS via, NULL AS method, NULL AS file,
       NULL AS line, NULL AS origin_ids, 1 AS folded
FROM my_filter WHERE NOT unfolded
UNION ALL
SELECT place, class, site, via, method, file, line, origin_ids, 0
FROM (SELECT place, group_concat(DISTINCT coalesce(own_site_id, program_site_id, site_id)) AS origin_ids
      FROM contexts CROSS JOIN scope ON scope.context_id = id LEFT JOIN context_owners USING (context_id)
      WHERE place <> 0 GROUP BY place)
CROSS JOIN origins ON context_id = place;
