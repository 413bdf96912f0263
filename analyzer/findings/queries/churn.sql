-- The churners, each with the sites that are charged.
SELECT *, (SELECT group_concat(DISTINCT origin_ids) FROM (
               SELECT origin_ids FROM place_garbage g
               WHERE iif(is_line, g.site = c.site, g.place = c.place) ORDER BY g.bytes DESC LIMIT 8)) AS origin_ids
FROM churners c ORDER BY bytes DESC;
