-- my_allocations, from the objects.
SELECT * FROM (
    SELECT context_id, count(*) AS objects, sum(size) AS bytes,
           count(promoted_gc) AS promoted, sum(size * (promoted_gc IS NOT NULL)) AS promoted_bytes,
           sum(fate IS 'live') AS live_at_exit, sum(size * (fate IS 'live')) AS live_bytes,
           sum(fate IS 'dead') AS dead, sum(size * (fate IS 'dead')) AS dead_bytes,
           total(lifetime_bytes) AS lifetime_sum, max(lifetime_bytes) AS lifetime_max,
           sum(escape_state IS 'none') AS escape_none, sum(escape_state IS 'arg') AS escape_arg,
           sum(escape_state IS 'global') AS escape_global, sum(shared IS 1) AS shared
    FROM my_objects GROUP BY 1)
JOIN scope USING (context_id);
