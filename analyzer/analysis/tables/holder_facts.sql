-- All that a report says of each holder that the filter keeps.
--
-- `classes` are those that it holds most of. `method`, `file` and `line` are the user's own line that allocated most,
-- or its newest class loader if it gains those; the three that start with stored_ are the one that last added to it.
-- is_leak: it keeps growing by the program's own doing, and no one step below it accounts for that.
-- is_principal: it is the most exact name for what it holds.
WITH by_class AS (
    SELECT holder_id, class, sum(score) AS score FROM holder_origins GROUP BY 1, 2),
class_lists AS (
    SELECT holder_id, group_concat(class, ', ') AS classes
    FROM (SELECT *, row_number() OVER best AS place, first_value(score) OVER best AS most FROM by_class
          WINDOW best AS (PARTITION BY holder_id ORDER BY score DESC, class) ORDER BY holder_id, place)
    WHERE place <= 3 AND score >= most / 20 GROUP BY holder_id),
makers AS (
    SELECT holder_id, site_id, max(score) FROM (
        SELECT holder_id, site_id, sum(score) AS score FROM holder_origins WHERE site_id IS NOT NULL GROUP BY 1, 2)
    GROUP BY holder_id),
doings AS (
    SELECT holder_id, total(score) FILTER (WHERE phase = 'program') >= total(score) / 2 AS is_programs
    FROM holder_origins GROUP BY holder_id),
causes AS MATERIALIZED (
    SELECT holder_id, parent_id, growth_bytes, late_rate, path
    FROM holder_growth JOIN holder_names USING (holder_id) JOIN holders ON id = holder_id JOIN doings USING (holder_id)
    WHERE keeps_growing AND NOT multiplies AND root_kind NOT IN ('soft', 'finalizer') AND kind NOT IN ('class', 'vm')
      AND (is_programs OR new_loaders >= 8)),
single AS MATERIALIZED (
    WITH RECURSIVE walk(holder_id, parent_id, instances, last_bytes) AS (
        SELECT holder_id, parent_id, instances, last_bytes FROM holders JOIN holder_growth ON holder_id = id
        WHERE parent_id IS NULL
        UNION ALL
        SELECT g.holder_id, h.parent_id, g.instances, g.last_bytes
        FROM walk w JOIN holders h ON h.parent_id = w.holder_id JOIN holder_growth g ON g.holder_id = h.id
        WHERE g.instances <= w.instances AND NOT g.multiplies)
    SELECT * FROM walk)
SELECT g.*, holder, path, root_kind, h.class AS target, classes,
       (SELECT path FROM holder_names WHERE holder_id = rival_id) AS also_held_by,
       iif(new_loaders >= 8, loader.class, NULL) AS loader_class,
       made.method, made.file, made.line, NULL AS via, stored.method AS stored_method, stored.file AS stored_file, stored.line AS stored_line,
       holder_id IN (SELECT holder_id FROM causes)
           AND (SELECT total(growth_bytes) < 0.7 * g.growth_bytes AND total(late_rate) <= 0.7 * max(g.late_rate, 0)
                FROM causes WHERE parent_id = g.holder_id)
           AND NOT EXISTS (SELECT 1 FROM causes c WHERE instr(c.path, n.path || ' -> ') = 1
                                                    AND c.growth_bytes >= 0.7 * g.growth_bytes) AS is_leak,
       holder_id IN (SELECT holder_id FROM single)
           AND (SELECT total(last_bytes) FROM single WHERE parent_id = g.holder_id) < 0.7 * last_bytes AS is_principal
FROM holder_growth g JOIN holder_names n USING (holder_id) JOIN holders h ON h.id = holder_id
JOIN class_lists USING (holder_id) LEFT JOIN makers USING (holder_id)
LEFT JOIN objects loader ON loader.id = loader_id LEFT JOIN objects part ON part.id = part_id
LEFT JOIN sites made ON made.id = iif(new_loaders >= 8, own_site(loader.stack_id), makers.site_id)
LEFT JOIN sites stored ON stored.id = own_site(part.stack_id);
