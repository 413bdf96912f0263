-- The two worst sources of short-lived objects, among those that make 2 MiB and a tenth of the program's bytes. What a
-- compiler would remove counts on neither side. Each row has the columns of the source's largest place.
--
-- A source is a line, or else the code that makes one class for many lines. A line that hands a whole job to a library
-- is none: nothing there can be changed. It is told by its garbage, of which eight places do not make up two thirds.
-- What a library allocates can be cut only in part, so there it takes a third of the bytes.
WITH made(made_bytes) AS (
    SELECT sum(bytes - coalesce(removed_bytes, 0))
    FROM place_totals JOIN places USING (place) LEFT JOIN place_removals USING (place) WHERE NOT folded),
ranked AS (SELECT *, row_number() OVER (PARTITION BY site ORDER BY bytes DESC) AS rank FROM place_garbage),
sources AS MATERIALIZED (
    SELECT * FROM (
        SELECT 1 AS is_line, place, class, site, via, method, file, line, max(bytes) AS most, count(*) AS places,
               sum(objects) AS objects, sum(bytes) AS bytes
        FROM ranked GROUP BY site HAVING 3 * sum(bytes * (rank <= 8)) >= 2 * sum(bytes)
        UNION ALL
        SELECT 0, place, class, site, via, method, file, line, max(bytes), count(*), sum(objects), sum(bytes)
        FROM place_garbage GROUP BY class, coalesce(via, method)), made
    WHERE bytes >= 2 * 1024 * 1024
      AND bytes * iif(place IN (SELECT context_id FROM context_owners WHERE own_site_id), 3, 10) >= made_bytes)
SELECT *, 100.0 * bytes / made_bytes AS share FROM sources, young_limit
WHERE is_line OR site NOT IN (SELECT site FROM sources WHERE is_line)
ORDER BY bytes DESC, place LIMIT 2;
