-- The places whose objects never outlived their call, though static analysis cannot prove it.
SELECT objects, bytes, class, site, via, method, file, line
FROM place_totals JOIN places USING (place) JOIN place_verdicts USING (place)
WHERE escape_none + escape_arg = objects AND static = 'global'
ORDER BY bytes DESC, place;
