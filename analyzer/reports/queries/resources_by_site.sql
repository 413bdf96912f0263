-- Native memory by line, or with :counted, descriptors and threads.
SELECT peak, at_end, acquired, abandoned, iif(grows AND peak >= iif(is_counted, 20, 1 << 20), 'yes', 'no') AS grows,
       kind, site, held_by, held, waiting, lost, method, file, line
FROM resource_sites WHERE is_counted = coalesce(:counted, 0) ORDER BY peak DESC, acquired DESC, site;
