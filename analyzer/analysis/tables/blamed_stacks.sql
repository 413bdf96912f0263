-- The stacks that waited, held a lock or acquired a resource, each with the line that it is charged to. is_kept says
-- whether it passes --method and --under, and is_folded that the line is the JDK's and --all is not given.
WITH stacks AS MATERIALIZED (
    SELECT stack_id, own_site(stack_id) AS site_id
    FROM (SELECT stack_id FROM waits UNION SELECT stack_id FROM lock_holds UNION SELECT stack_id FROM pins
          UNION SELECT stack_id FROM resource_changes))
SELECT stack_id, site_id, method || iif(line > 0, ':' || line, '') AS site, method, file, line,
       NOT coalesce(program, 0) AND NOT unfolded AS is_folded,
       coalesce(is_under(stack_id), 0) AND (method_glob IS NULL OR '.' || method GLOB method_glob) AS is_kept
FROM my_filter CROSS JOIN stacks LEFT JOIN sites ON id = site_id WHERE stack_id IS NOT NULL;
