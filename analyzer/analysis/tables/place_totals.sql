-- my_allocations, added up for each place.
SELECT place, sum(objects) AS objects, sum(bytes) AS bytes, sum(promoted) AS promoted,
       sum(promoted_bytes) AS promoted_bytes, sum(live_at_exit) AS live_at_exit, sum(live_bytes) AS live_bytes,
       sum(dead) AS dead, sum(dead_bytes) AS dead_bytes, sum(lifetime_sum) AS lifetime_sum,
       max(lifetime_max) AS lifetime_max, sum(escape_none) AS escape_none, sum(escape_arg) AS escape_arg,
       sum(escape_global) AS escape_global, sum(shared) AS shared
FROM my_allocations GROUP BY place;
