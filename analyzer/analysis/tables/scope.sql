-- The contexts that the filter keeps, each with its place. A place is one line of a report: a class, the line that
-- it is charged to, and the method of a library or the JDK that did the work. It has the id of its first context.
-- Place 0 stands for start-up, class loading and linking, unless the filter unfolds them.
WITH kept AS NOT MATERIALIZED (
    SELECT context_id, site, class, via, phase IS 'program' OR unfolded AS has_place
    FROM my_filter CROSS JOIN origins
    WHERE (class_glob IS NULL OR '.' || class GLOB class_glob)
      AND (method_glob IS NULL OR '.' || method GLOB method_glob OR '.' || via GLOB method_glob
           OR site_id IN (SELECT id FROM my_filter, sites WHERE '.' || method GLOB method_glob))
      AND (under_glob IS NULL OR context_id IN (SELECT context_id FROM allocation_totals)
           OR '.' || method GLOB under_glob OR '.' || via GLOB under_glob)
      AND (thread_glob IS NULL OR thread_id IN my_threads OR thread_id = 0))
SELECT context_id, min(context_id) OVER (PARTITION BY site, class, via) AS place FROM kept WHERE has_place
UNION ALL
SELECT context_id, 0 FROM kept WHERE NOT has_place;
