-- The rows of `meta` that may be shared. Of the command line, only the main class or the jar's own name stays.
-- Trimming all but the separators off the end of a path leaves its folders.
WITH program(name) AS (
    SELECT substr(value, 1 + length(rtrim(value, replace(replace(value, '/', ''), '\', ''))))
    FROM main.meta WHERE key = 'main')
SELECT * FROM main.meta
WHERE key IN ('execution_version', 'complete', 'exit_status', 'digest', 'full_digest', 'objects', 'bytes', 'ticks',
              'seed', 'start_time', 'java_version', 'tenure_version')
UNION ALL VALUES ('main', (SELECT name FROM program)), ('command', (SELECT name FROM program)),
                 ('stripped', 1), ('input_bytes', 0);
