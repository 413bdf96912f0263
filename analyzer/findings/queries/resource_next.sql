-- What a :site has open over the run.
SELECT tick, kind, sum(acquired - released) OVER so_far AS open, sum(acquired_bytes - released_bytes) OVER so_far AS bytes
FROM resource_changes WHERE own_site(stack_id) = :site WINDOW so_far AS (PARTITION BY kind ORDER BY tick);
